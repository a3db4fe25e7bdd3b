package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.Types;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.SideDoors;
import com.invaract.verification.spi.plan.SqlFunction;
import com.invaract.verification.spi.plan.Step;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.Range;

/** The nodes at which a plan starts. */
final class LeafRels {
  /** More inline rows than this are data, not logic: only their nulls are looked at. */
  private static final int MOST_INLINE_ROWS = 1000;

  static final Rel ONE_ROW = new Rel(new Step.OneRow(), List.of(), List.of());

  private LeafRels() {}

  static Rel of(Leaf leaf, List<Member> columns) {
    if (leaf instanceof Leaf.Stored stored) {
      return new Rel(new Step.Scan(stored.reads()), List.of(), columns, stored.sideDoors());
    }
    if (leaf instanceof Leaf.Hidden hidden) {
      return new Rel(new Step.Opaque(hidden.kind()), List.of(), columns);
    }
    Leaf.Derived derived = (Leaf.Derived) leaf;
    List<Rel> origins = new ArrayList<>();
    for (Rel origin : derived.origins()) {
      origins.add(
          derived.alignment() == Leaf.Alignment.BY_POSITION
              ? byPosition(origin, columns)
              : byName(origin, columns, derived).inexact());
    }
    if (origins.isEmpty()) {
      return new Rel(new Step.Opaque("earlier plan"), List.of(), columns);
    }
    return origins.size() == 1 ? origins.get(0) : new Rel(new Step.Union(), origins, columns);
  }

  static Rel byPosition(Rel origin, List<Member> columns) {
    return origin.width() == columns.size()
        ? origin
        : new Rel(new Step.Opaque("earlier plan"), List.of(origin), columns);
  }

  private static Rel byName(Rel origin, List<Member> columns, Leaf.Derived read) {
    if (origin.step() instanceof Step.Opaque && origin.width() == 0) {
      List<Member> unknown =
          columns.stream().map(c -> new Member(c.name(), c.type(), true)).toList();
      return new Rel(origin.step(), List.of(), unknown);
    }
    Map<String, List<Expr>> stored = new HashMap<>();
    for (int i = 0; i < origin.width(); i++) {
      String key = CaseSensitivity.IGNORE_CASE.key(origin.columns().get(i).name());
      stored.computeIfAbsent(key, name -> new ArrayList<>()).add(new Expr.Column(i));
    }
    SideDoors side = read.sideDoors();
    if (read.alignment() == Leaf.Alignment.BY_NAME_IN_PLACE) {
      List<String> written = inFiles(origin.columns(), side);
      List<String> named = inFiles(columns, side);
      for (int i = 0; i < named.size(); i++) {
        if (i >= written.size() || !written.get(i).equals(named.get(i))) {
          stored.remove(named.get(i));
        }
      }
    }
    List<Expr> values = new ArrayList<>(columns.size());
    for (Member column : columns) {
      List<Expr> found =
          stored.getOrDefault(CaseSensitivity.IGNORE_CASE.key(column.name()), List.of());
      Optional<SideDoors.Shows> door =
          side.doors().stream()
              .filter(each -> each.overlaps(List.of(column.name())))
              .map(SideDoors.Door::shows)
              .findFirst();
      if (found.isEmpty()
          || door.equals(Optional.of(SideDoors.Shows.ALL_FIELDS))
          || (door.equals(Optional.of(SideDoors.Shows.UNREAD_FIELDS))
              && origin.width() > 1 + side.partitionColumns().size())) {
        // A reader may rename columns, as CSV without a header does, so this may be any of them.
        found = new ColumnScope(origin, new long[origin.width()]).references();
      } else if (found.size() == 1
          && found.get(0) instanceof Expr.Column only
          && sameShape(origin.columns().get(only.index()).type(), column.type())) {
        values.add(only);
        continue;
      }
      values.add(call("stored", found, column.type(), Set.of()));
    }
    return new Rel(new Step.Project(values), List.of(origin), columns, side);
  }

  /** The keys of the columns that a file holds, in their order. */
  private static List<String> inFiles(List<Member> columns, SideDoors side) {
    CaseSensitivity names = CaseSensitivity.IGNORE_CASE;
    List<String> inPaths = side.partitionColumns().stream().map(names::key).toList();
    return columns.stream()
        .map(column -> names.key(column.name()))
        .filter(key -> !inPaths.contains(key))
        .toList();
  }

  /** A type's spelling leaves out the nullability of its members, which storage forgets. */
  private static boolean sameShape(DataType written, DataType read) {
    return written.equals(read) || written.toString().equals(read.toString());
  }

  static Rel range(Range range, List<Member> columns) {
    boolean rising = range.step() > 0;
    Expr least = whole(BigDecimal.valueOf(rising ? range.start() : range.end()), rising ? 0 : 1);
    Expr most = whole(BigDecimal.valueOf(rising ? range.end() : range.start()), rising ? -1 : 0);
    Expr id =
        new Expr.Call(
            SqlFunction.of(Op.BETWEEN),
            List.of(least, most),
            List.of(),
            Types.LONG,
            Set.of(CallProperty.NEVER_NULL, CallProperty.GENERATES),
            Long.toString(range.step()));
    return new Rel(new Step.Project(List.of(id)), List.of(ONE_ROW), columns);
  }

  private static Expr whole(BigDecimal end, int inward) {
    return new Expr.Literal(end.add(BigDecimal.valueOf(inward)), Types.LONG);
  }

  static Rel inline(LocalRelation relation, List<Member> columns) {
    List<InternalRow> data = Scala.list(relation.data());
    List<Attribute> output = Scala.list(relation.output());
    List<List<Expr>> rows = new ArrayList<>();
    if (data.size() <= MOST_INLINE_ROWS) {
      for (InternalRow row : data) {
        List<Expr> values = new ArrayList<>(output.size());
        for (int i = 0; i < output.size(); i++) {
          var type = output.get(i).dataType();
          values.add(Literals.of(row.isNullAt(i) ? null : row.get(i, type), type));
        }
        rows.add(values);
      }
    } else {
      List<Expr> values = new ArrayList<>(output.size());
      for (int i = 0; i < output.size(); i++) {
        int column = i;
        boolean hasNull = data.stream().anyMatch(row -> row.isNullAt(column));
        Set<CallProperty> traits = hasNull ? Set.of() : Set.of(CallProperty.NEVER_NULL);
        values.add(call("inline", List.of(), columns.get(i).type(), traits));
      }
      rows.add(values);
    }
    Rel inline = new Rel(new Step.Expand(rows), List.of(ONE_ROW), columns);
    return rows.size() == data.size() ? inline : inline.inexact();
  }

  private static Expr call(
      String id, List<Expr> arguments, DataType type, Set<CallProperty> traits) {
    return new Expr.Call(SqlFunction.named(Op.OTHER, id), arguments, List.of(), type, traits, "");
  }
}
