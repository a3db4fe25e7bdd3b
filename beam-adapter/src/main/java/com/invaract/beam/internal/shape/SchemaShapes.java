package com.invaract.beam.internal.shape;

import static java.util.Objects.requireNonNull;

import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.schemas.FieldAccessDescriptor;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;

/** The plans of the transforms in {@code org.apache.beam.sdk.schemas.transforms}. */
final class SchemaShapes {
  private SchemaShapes() {}

  static Rel select(AppliedShape shape) {
    SelectedFields picked = shape.select(shape.transform().call("getFieldAccessDescriptor"));
    List<DataType> types =
        picked.columns().stream().map(i -> picked.rows().columns().get(i).type()).toList();
    // Beam flattens what is picked from the elements of an array or a map in its own way.
    return types.equals(shape.columns().stream().map(Member::type).toList())
        ? new Rel(new Step.Project(picked.values()), List.of(picked.rows()), shape.columns())
        : Plans.regrouped(picked.rows(), shape.columns());
  }

  static Rel filter(AppliedShape shape) {
    Rel rows = shape.input();
    for (Reflected filter : shape.transform().field("filters").elements()) {
      SelectedFields picked =
          new AppliedShape(shape.node(), List.of(rows), shape.columns())
              .select(filter.call("getFieldAccessDescriptor"));
      Expr predicate = Plans.unknown(Types.BOOLEAN, picked.values());
      rows = Plans.renamed(picked.rows().then(new Step.Filter(predicate)), shape.input().columns());
    }
    return rows;
  }

  static Rel group(AppliedShape shape) {
    Reflected group = shape.transform();
    Reflected byFields = group.has("getByFields") ? group.call("getByFields") : group;
    SelectedFields keys = shape.select(byFields.call("getFieldAccessDescriptor"));
    List<Member> columns = keys.columns().stream().map(keys.rows().columns()::get).toList();
    Rel groups =
        new Rel(new Step.Aggregate(keys.values(), keys.values()), List.of(keys.rows()), columns);
    return Plans.regrouped(groups, shape.columns());
  }

  /** {@code Join} expands to this too. Each input is joined to the first, key by key. */
  static Rel coGroup(AppliedShape shape) {
    Reflected arguments = shape.transform().field("joinArgs");
    Rel joined = null;
    List<Expr> firstKeys = List.of();
    int index = 0;
    for (Map.Entry<TupleTag<?>, PCollection<?>> input : shape.node().getInputs().entrySet()) {
      Reflected forAll = arguments.field("allInputsJoinArgs");
      Reflected by =
          forAll.isSet() ? forAll : arguments.field("joinArgsMap").entry(input.getKey().getId());
      SelectedFields keys =
          SelectedFields.of(
              shape.inputs().get(index++),
              input.getValue().getSchema(),
              by.call("getFieldAccessDescriptor").as(FieldAccessDescriptor.class));
      if (joined == null) {
        joined = keys.rows();
        firstKeys = keys.values();
        continue;
      }
      List<Expr> equalities = new ArrayList<>();
      for (int i = 0; i < Math.min(firstKeys.size(), keys.columns().size()); i++) {
        equalities.add(
            Plans.sameKey(
                firstKeys.get(i), new Expr.Column(joined.width() + keys.columns().get(i))));
      }
      // The output's schema says which side may be absent, so the widest kind of join will do.
      Expr condition = equalities.isEmpty() ? Expr.TRUE : Expr.and(equalities);
      joined = Plans.join(Step.JoinKind.FULL, condition, joined, keys.rows());
    }
    return Plans.regrouped(requireNonNull(joined), shape.columns());
  }

  /** A transform that passes on the rows of its inputs, if they all have the output's fields. */
  static Rel sameRows(AppliedShape shape) {
    boolean fits =
        shape.inputs().stream().allMatch(input -> input.columns().equals(shape.columns()));
    return fits && shape.inputs().size() == 1
        ? shape.input()
        : new Rel(
            fits ? new Step.Union() : new Step.Opaque(shape.node().getFullName()),
            shape.inputs(),
            shape.columns());
  }
}
