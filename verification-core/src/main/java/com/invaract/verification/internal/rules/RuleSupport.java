package com.invaract.verification.internal.rules;

import com.invaract.contract.Rule;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.lineage.ColumnNames;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Mutation;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/** What the rules have in common. */
final class RuleSupport {
  private RuleSupport() {}

  /** The nodes of the query that feeds a write or a MERGE; none for any other statement. */
  static List<Rel> shape(Write write) {
    if (write.operation() != Operation.WRITE && write.operation() != Operation.MERGE) {
      return List.of();
    }
    WritePlan logic = write.logic().get();
    Mutation mutation = logic.mutation();
    return Rel.inOrder(List.of(mutation == null ? logic.rows() : mutation.matched()));
  }

  /** The statement's clauses. If they are unknown, reports that the rule can't be checked. */
  static Optional<Mutation> clauses(Rule rule, Write write, Findings findings) {
    Mutation mutation = write.logic().get().mutation();
    if (mutation == null) {
      findings.add(
          Violation.of(
                  ViolationType.RULE_UNVERIFIABLE_DML,
                  "The clauses of this %s can't be seen, so rule %s can't be checked."
                      .formatted(write.operation().name(), rule.type()),
                  "Run it as a SQL statement on a Delta or Iceberg table, or remove the rule.")
              .withLocation(write.target().location())
              .withValues(null, write.operation().name())
              .withPosition(rule.position()));
    }
    return Optional.ofNullable(mutation);
  }

  /** Adds the rule and the write's location to a violation. */
  static Violation located(Violation violation, Rule rule, Write write) {
    return violation
        .withLocation(write.target().location())
        .withRule(rule.type())
        .withPosition(rule.position());
  }

  /** Like {@link #located}, and adds the rule's columns as expected and the plan's as actual. */
  static Violation comparing(Violation violation, Rule rule, Write write, List<String> actual) {
    return located(violation, rule, write).withValues(list(rule.strings("columns")), list(actual));
  }

  /** Whether a dotted path is the column or a member of it, ignoring case. */
  static boolean isWithin(String path, String column) {
    CaseSensitivity names = CaseSensitivity.IGNORE_CASE;
    return names.key(path + ".").startsWith(names.key(column + "."));
  }

  static String list(Collection<String> items) {
    return items.isEmpty() ? "none" : String.join(", ", new LinkedHashSet<>(items));
  }

  /** The rule's columns that match none of those found. */
  static List<String> missing(Rule rule, List<ColumnNames> found) {
    List<String> missing = new ArrayList<>(rule.strings("columns"));
    missing.removeIf(name -> found.stream().anyMatch(column -> column.isNamed(name)));
    return missing;
  }

  /** Each group of columns in parentheses, for a finding. */
  static List<String> shown(Collection<List<ColumnNames>> groups) {
    return groups.stream()
        .filter(group -> !group.isEmpty())
        .map(group -> "(" + list(group.stream().map(ColumnNames::shown).toList()) + ")")
        .toList();
  }

  /** A sentence that names the plan's opaque steps; empty when it has none. */
  static String unseen(Write write) {
    List<String> opaque = write.sources().opaque();
    return opaque.isEmpty() ? "" : " What happens behind " + list(opaque) + " can't be seen.";
  }

  /** Reports each column of its step's input that an expression refers to. */
  static void columnsOf(Expr expression, IntConsumer found) {
    if (expression instanceof Expr.Column column) {
      found.accept(column.index());
    }
    expression.operands().forEach(operand -> columnsOf(operand, found));
  }
}
