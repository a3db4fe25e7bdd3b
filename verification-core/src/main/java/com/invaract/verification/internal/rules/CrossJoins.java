package com.invaract.verification.internal.rules;

import com.invaract.contract.Rule;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.internal.proof.Truth;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Mutation;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code forbid_cross_join}: there is no CROSS JOIN, and conditions relate the sides of each join.
 * Tables that are joined and then filtered need only be connected, as the engine reorders them.
 */
record CrossJoins(Rule rule) implements RuleCheck {

  /**
   * The {@code count} groups of joined inputs under a node that no condition relates yet.
   *
   * @param sides for each column, the sides that it is computed from
   */
  private record JoinSides(int count, List<BitSet> sides) {}

  @Override
  public void check(MatchedWrite matched, Findings findings) {
    Write write = matched.write();
    Operation operation = write.operation();
    // An UPDATE or DELETE can join only in a subquery.
    boolean mayJoin =
        operation == Operation.WRITE
            || operation == Operation.MERGE
            || (operation.changesRowsInPlace() && !write.sources().equals(Sources.NONE));
    if (!mayJoin
        || (operation.changesRowsInPlace()
            && RuleSupport.clauses(rule, write, findings).isEmpty())) {
      return;
    }
    String found = find(write.logic().get());
    if (!found.isEmpty()) {
      Violation violation =
          Violation.of(
              ViolationType.RULE_CROSS_JOIN_VIOLATION,
              "The plan has " + found + ", which pairs every row with every other.",
              "Join with a condition that compares a column of each side. For a single value, use a scalar subquery.");
      findings.add(RuleSupport.located(violation, rule, write).withValues(null, found));
    }
  }

  /** What breaks the rule; empty when nothing does. */
  private static String find(WritePlan logic) {
    Map<Rel, JoinSides> open = new HashMap<>();
    boolean unrelated = false;
    for (Rel rel : logic.inOrder()) {
      Step step = rel.step();
      unrelated |= rel.subqueries().stream().anyMatch(open::containsKey);
      JoinSides apart = rel.inputs().isEmpty() ? null : open.get(rel.input());
      if (step instanceof Step.Join join) {
        if (join.kind() == Step.JoinKind.CROSS && !join.correlated()) {
          return "a CROSS JOIN";
        }
        apart = joined(rel, join, open);
        boolean hidesRight = join.kind() == Step.JoinKind.SEMI || join.kind() == Step.JoinKind.ANTI;
        if (hidesRight && apart.count() > 1) {
          BitSet visible = new BitSet();
          apart.sides().subList(0, rel.width()).forEach(visible::or);
          unrelated |= visible.cardinality() < apart.count();
        }
        apart = new JoinSides(apart.count(), apart.sides().subList(0, rel.width()));
      } else if (apart != null && step instanceof Step.Filter filter) {
        apart = related(apart, filter.condition(), true);
      } else if (apart != null && step instanceof Step.Project project) {
        JoinSides input = apart;
        apart =
            new JoinSides(
                apart.count(), project.values().stream().map(v -> sidesOf(v, input)).toList());
      } else if (!(step instanceof Step.Subset subset)
          || subset.selection() == Step.Selection.LEADING_ROWS) {
        unrelated |= rel.inputs().stream().anyMatch(open::containsKey);
        apart = null;
      }
      if (apart != null && apart.count() > 1) {
        open.put(rel, apart);
      }
    }
    Mutation mutation = logic.mutation();
    unrelated |= open.containsKey(mutation == null ? logic.rows() : mutation.matched());
    return unrelated ? "a join with no condition between its two sides" : "";
  }

  private static JoinSides joined(Rel rel, Step.Join join, Map<Rel, JoinSides> open) {
    List<BitSet> sides = new ArrayList<>();
    int count = 0;
    for (Rel input : rel.inputs()) {
      JoinSides own = open.get(input);
      int offset = count;
      for (int i = 0; i < input.width(); i++) {
        BitSet shifted = new BitSet();
        if (own == null) {
          shifted.set(offset);
        } else {
          own.sides().get(i).stream().forEach(side -> shifted.set(offset + side));
        }
        sides.add(shifted);
      }
      count += own == null ? 1 : own.count();
    }
    JoinSides apart = new JoinSides(count, sides);
    if (join.correlated()) {
      BitSet ends = new BitSet();
      ends.set(0);
      ends.set(count - 1);
      apart = merged(apart, ends);
    }
    return related(apart, join.condition(), true);
  }

  private static JoinSides related(JoinSides apart, Expr condition, boolean wanted) {
    if (condition instanceof Expr.Call call && call.op() == Op.NOT) {
      return related(apart, call.argument(0), !wanted);
    }
    if (condition instanceof Expr.Call call && (call.op() == Op.AND || call.op() == Op.OR)) {
      boolean oneIsEnough = (call.op() == Op.OR) == wanted;
      JoinSides result = apart;
      for (Expr term : call.arguments()) {
        if (oneIsEnough && Truth.isAlways(term, wanted)) {
          return apart;
        }
        result = related(result, term, wanted);
      }
      return result;
    }
    return merged(apart, sidesOf(condition, apart));
  }

  /** Makes the given sides one, and numbers all sides from zero again. */
  private static JoinSides merged(JoinSides apart, BitSet together) {
    if (together.cardinality() < 2) {
      return apart;
    }
    int first = together.nextSetBit(0);
    int[] numbers = new int[apart.count()];
    int count = 0;
    for (int side = 0; side < numbers.length; side++) {
      numbers[side] = together.get(side) && side != first ? numbers[first] : count++;
    }
    List<BitSet> sides = new ArrayList<>(apart.sides().size());
    for (BitSet before : apart.sides()) {
      BitSet after = new BitSet();
      for (int side = before.nextSetBit(0); side >= 0; side = before.nextSetBit(side + 1)) {
        after.set(numbers[side]);
      }
      sides.add(after);
    }
    return new JoinSides(count, sides);
  }

  private static BitSet sidesOf(Expr expression, JoinSides apart) {
    BitSet sides = new BitSet();
    RuleSupport.columnsOf(expression, column -> sides.or(apart.sides().get(column)));
    return sides;
  }
}
