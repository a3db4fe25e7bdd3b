package com.invaract.verification.spi.lineage;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A column of a node, or a member of one, as a rule names it: ignoring case, and by any name that
 * it has had.
 *
 * @param suffix the members that are taken from it, each after a dot
 */
public record ColumnNames(Slot slot, String suffix) {

  private record Renamed(ColumnNames column, boolean wasNamed) {}

  /** The column that an expression refers to. Empty if it does more than widen that column. */
  public static Optional<ColumnNames> of(Rel rel, Expr expression) {
    if (expression instanceof Expr.Column column) {
      return Optional.of(new ColumnNames(rel.operand(column.index()), ""));
    }
    if (expression instanceof Expr.Call call && keepsItsArgument(call)) {
      return of(rel, call.argument(0));
    }
    if (expression instanceof Expr.Call call && call.op() == Op.FIELD) {
      return of(rel, call.argument(0)).flatMap(struct -> struct.member(Expr.ordinal(call)));
    }
    return Optional.empty();
  }

  /** Whether the call keeps its argument's value, as the engine's own casts and padding do. */
  public static boolean keepsItsArgument(Expr.Call call) {
    return call.op() == Op.SAME || call.op() == Op.STORED_TEXT || call.is(CallProperty.WIDENS);
  }

  private Optional<ColumnNames> member(int ordinal) {
    DataType type = slot.member().type();
    for (String name : suffix.isEmpty() ? new String[0] : suffix.substring(1).split("\\.", -1)) {
      type =
          Lineage.membersOf(type).stream()
              .filter(member -> member.name().equals(name))
              .map(DataType.Member::type)
              .findFirst()
              .orElse(DataType.Family.ANY);
    }
    List<DataType.Member> members = Lineage.membersOf(type);
    return ordinal < members.size()
        ? Optional.of(new ColumnNames(slot, suffix + "." + members.get(ordinal).name()))
        : Optional.empty();
  }

  /** Whether a name is safe to show. One that was made from an expression may hold a literal. */
  public static boolean isPlain(String name) {
    return !name.isEmpty()
        && name.chars().allMatch(c -> c == '_' || c == '.' || Character.isLetterOrDigit(c));
  }

  public String name() {
    return slot.member().name() + suffix;
  }

  /** The name that the column has where it is stored or computed, if that can be shown. */
  public String shown() {
    ColumnNames column = this;
    for (List<ColumnNames> from = sources(); !from.isEmpty(); from = column.sources()) {
      column = from.get(0);
    }
    // An engine names a column that is a lone literal after its text.
    boolean isLiteral =
        column.slot.definitions().stream().anyMatch(Expr.Literal.class::isInstance)
            && column.slot.rel().step() instanceof Step.Project;
    return isPlain(column.name()) && !isLiteral ? column.name() : "(an expression)";
  }

  /**
   * Whether the column has had this name, in every branch that feeds it. An alias does not count
   * where the input has another column of that name.
   */
  public boolean isNamed(String name) {
    Deque<Renamed> open = new ArrayDeque<>(List.of(new Renamed(this, false)));
    Set<Renamed> seen = new HashSet<>();
    while (!open.isEmpty()) {
      Renamed next = open.pop();
      ColumnNames column = next.column();
      boolean here = CaseSensitivity.IGNORE_CASE.same(column.name(), name);
      List<ColumnNames> sources = column.sources();
      if (sources.isEmpty() && !here && (!next.wasNamed() || column.hasStoredSibling(name))) {
        return false;
      }
      for (ColumnNames source : sources) {
        Renamed earlier = new Renamed(source, here || next.wasNamed());
        if (seen.add(earlier)) {
          open.push(earlier);
        }
      }
    }
    return true;
  }

  private boolean hasStoredSibling(String name) {
    return slot.rel().step() instanceof Step.Scan
        && slot.rel().columns().stream()
            .anyMatch(c -> CaseSensitivity.IGNORE_CASE.same(c.name(), name));
  }

  /** The columns that this one is a copy of; none when it is stored or computed here. */
  private List<ColumnNames> sources() {
    Rel rel = slot.rel();
    List<ColumnNames> sources = new ArrayList<>();
    if (rel.step() instanceof Step.Union || rel.step() instanceof Step.Intersect) {
      rel.inputs().forEach(in -> sources.add(new ColumnNames(new Slot(in, slot.index()), suffix)));
    }
    for (Expr definition : slot.definitions()) {
      // The key of a full join on a shared name is the first of its two sides that is there.
      boolean either = definition instanceof Expr.Call call && call.op() == Op.COALESCE;
      for (Expr copied : either ? ((Expr.Call) definition).arguments() : List.of(definition)) {
        Optional<ColumnNames> source = of(rel, copied);
        if (source.isPresent()) {
          sources.add(new ColumnNames(source.get().slot, source.get().suffix + suffix));
        } else if (!(copied instanceof Expr.Call call && call.op() == Op.NULL)) {
          return List.of();
        }
      }
    }
    return sources;
  }
}
