package com.invaract.beam.internal.shape;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.Member;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.beam.sdk.schemas.FieldAccessDescriptor;
import org.apache.beam.sdk.schemas.FieldAccessDescriptor.FieldDescriptor;
import org.apache.beam.sdk.schemas.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a schema transform picks from its input.
 *
 * @param rows the input, with a column added for each nested field that is picked. A rule can then
 *     call it by its own name, as {@code country} for a join's {@code lhs.country}
 * @param columns where each picked field is in those rows
 */
record SelectedFields(Rel rows, List<Integer> columns) {
  static SelectedFields of(Rel input, Schema schema, FieldAccessDescriptor fields) {
    List<Expr> picked = new ArrayList<>();
    List<Member> members = new ArrayList<>();
    collect(fields.resolve(schema), null, input.columns(), picked, members);
    List<Expr> values = new ArrayList<>(Plans.allColumns(input));
    List<Member> all = new ArrayList<>(input.columns());
    List<Integer> columns = new ArrayList<>();
    for (int i = 0; i < picked.size(); i++) {
      if (picked.get(i) instanceof Expr.Column column) {
        columns.add(column.index());
      } else {
        columns.add(values.size());
        values.add(picked.get(i));
        all.add(members.get(i));
      }
    }
    boolean isFlat = all.size() == input.width();
    return new SelectedFields(
        isFlat ? input : new Rel(new Step.Project(values), List.of(input), all), columns);
  }

  List<Expr> values() {
    return columns.stream().<Expr>map(Expr.Column::new).toList();
  }

  /** In the order of Beam's own selection: a row's own fields, then those nested in it. */
  private static void collect(
      FieldAccessDescriptor fields,
      @Nullable Expr parent,
      List<Member> members,
      List<Expr> values,
      List<Member> picked) {
    List<Integer> ids =
        fields.getAllFields()
            ? IntStream.range(0, members.size()).boxed().toList()
            : fields.fieldIdsAccessed();
    for (int id : ids) {
      values.add(member(parent, members, id));
      picked.add(members.get(id));
    }
    for (Map.Entry<FieldDescriptor, FieldAccessDescriptor> nested :
        fields.getNestedFieldsAccessed().entrySet()) {
      int id = requireNonNull(nested.getKey().getFieldId());
      Expr value = member(parent, members, id);
      if (members.get(id).type() instanceof DataType.StructOf struct) {
        collect(nested.getValue(), value, struct.members(), values, picked);
      } else {
        values.add(Plans.unknown(Family.ANY, List.of(value)));
        picked.add(new Member("", Family.ANY, true));
      }
    }
  }

  private static Expr member(@Nullable Expr parent, List<Member> members, int id) {
    return parent == null ? new Expr.Column(id) : Plans.field(parent, id, members.get(id).type());
  }
}
