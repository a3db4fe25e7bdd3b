package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.NormalForms;
import com.invaract.enforcement.internal.dryrun.DraftLocations.Place;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The columns of each input that writes store, or compute anything from. Not thread-safe. */
final class UsedColumns {
  private static final CaseSensitivity NAMES = CaseSensitivity.IGNORE_CASE;

  private final DraftLocations places;
  private final Map<String, Set<String>> byLocation = new HashMap<>();

  UsedColumns(DraftLocations places) {
    this.places = places;
  }

  void add(Write write) {
    Set<Read> unscanned = new HashSet<>(write.sources().reads());
    WritePlan plan = write.logic().get();
    Map<Rel, BitSet> needed = new HashMap<>();
    needAll(plan.rows(), needed);
    List<Rel> nodes = plan.inOrder();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Rel node = nodes.get(i);
      BitSet columns = needed.getOrDefault(node, new BitSet());
      if (node.step() instanceof Step.Scan scan) {
        for (Read read : scan.reads()) {
          unscanned.remove(read);
          note(read, columns.stream().mapToObj(node.columns()::get).toList());
        }
      } else {
        passDown(node, columns, needed);
      }
    }
    unscanned.forEach(read -> note(read, read.schema()));
  }

  /** The input, with each column that nothing uses as optional and of any type. */
  Dataset loosened(Dataset input) {
    Set<String> used = byLocation.get(NormalForms.location(input.location()));
    if (used == null) {
      return input;
    }
    List<Field> fields = new ArrayList<>(input.fields());
    fields.replaceAll(
        field ->
            used.contains(NAMES.key(field.name()))
                ? field
                : DraftFields.of(field.name(), Family.ANY, false, true, false));
    return input.toBuilder().fields(fields).build();
  }

  private void note(Read read, List<Member> columns) {
    Place place = places.ofInput(read.dataset());
    for (String location : List.of(place.key(), NormalForms.location(place.stored()))) {
      Set<String> used = byLocation.computeIfAbsent(location, unused -> new HashSet<>());
      columns.forEach(column -> used.add(NAMES.key(column.name())));
    }
  }

  private static void passDown(Rel node, BitSet columns, Map<Rel, BitSet> needed) {
    Step step = node.step();
    if (step instanceof Step.Project project) {
      // A column that is only carried along is not used. A computed one needs its operands anyway.
      for (int i = 0; i < node.width(); i++) {
        Expr value = project.values().get(i);
        if (columns.get(i) || !(value instanceof Expr.Column)) {
          need(value, node, needed);
        }
      }
      return;
    }
    step.expressions().forEach(expression -> need(expression, node, needed));
    if (step instanceof Step.Filter || step instanceof Step.Subset || step instanceof Step.Join) {
      columns.stream().forEach(column -> need(node.operand(column), needed));
    } else if (!(step instanceof Step.Aggregate || step instanceof Step.Expand)) {
      // Such a step lines its inputs up by position, or compares whole rows.
      node.inputs().forEach(input -> needAll(input, needed));
    }
  }

  private static void need(Expr expression, Rel node, Map<Rel, BitSet> needed) {
    if (expression instanceof Expr.Column column) {
      need(node.operand(column.index()), needed);
    } else if (expression instanceof Expr.Outer outer) {
      need(outer.slot(), needed);
    } else if (expression instanceof Expr.Subquery subquery && subquery.use() != Expr.Use.EXISTS) {
      needAll(subquery.plan(), needed);
    }
    expression.children().forEach(child -> need(child, node, needed));
  }

  private static void need(Slot column, Map<Rel, BitSet> needed) {
    needed.computeIfAbsent(column.rel(), unused -> new BitSet()).set(column.index());
  }

  private static void needAll(Rel node, Map<Rel, BitSet> needed) {
    needed.computeIfAbsent(node, unused -> new BitSet()).set(0, node.width());
  }
}
