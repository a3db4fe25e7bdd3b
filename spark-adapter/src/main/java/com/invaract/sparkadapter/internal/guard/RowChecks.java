package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Constraint;
import com.invaract.contract.Field;
import com.invaract.contract.Strictness;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.guard.RowCheck.Shown;
import com.invaract.sparkadapter.internal.shim.TreeNodes;
import com.invaract.verification.DataQuality;
import com.invaract.verification.spi.AllowedValues;
import com.invaract.verification.spi.lineage.PrivateNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ArrayMin;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Makes a check for each guarded constraint, finding fields as the prover does. */
final class RowChecks {
  /** One column, or one member of a struct. */
  record Value(String name, Expression expression) {}

  /**
   * The fields of a row, or of a struct in it.
   *
   * @param prefix empty for the row itself
   * @param exists false where the struct is null
   * @param overRow turns a breach by one struct into one by the row, which may hold an array of
   *     them
   */
  private record Level(
      String prefix,
      List<Value> values,
      Expression exists,
      boolean sensitive,
      UnaryOperator<Expression> overRow) {}

  private final Map<List<String>, DataQuality> guarded = new HashMap<>();
  private final CaseSensitivity names;
  private final PrivateNames privateNames;
  private final Predicate<String> isSensitive;
  private final List<RowCheck> checks = new ArrayList<>();

  private RowChecks(
      List<DataQuality> entries,
      CaseSensitivity names,
      PrivateNames privateNames,
      Predicate<String> isSensitive) {
    this.privateNames = privateNames;
    entries.forEach(entry -> guarded.put(List.of(entry.field(), entry.constraint()), entry));
    this.names = names;
    this.isSensitive = isSensitive;
  }

  /**
   * An entry that can't be checked on these columns gets no check.
   *
   * @param isSensitive whether a column may hold sensitive values although it has no tag
   */
  static List<RowCheck> of(
      List<DataQuality> entries,
      List<Field> fields,
      List<Value> columns,
      CaseSensitivity names,
      PrivateNames privateNames,
      Predicate<String> isSensitive) {
    RowChecks found = new RowChecks(entries, names, privateNames, isSensitive);
    found.add(fields, new Level("", columns, CatalystExpressions.TRUE, false, breach -> breach));
    return found.checks;
  }

  private void add(List<Field> fields, Level level) {
    Map<String, Value> values =
        names.index(level.values(), value -> privateNames.shown(value.name()));
    for (Field field : fields) {
      Value found = values.get(names.key(field.name()));
      if (found == null) {
        continue;
      }
      Expression value = found.expression();
      String path = level.prefix() + field.name();

      boolean sensitive =
          level.sensitive()
              || !field.sensitivityTags().isEmpty()
              || (level.prefix().isEmpty() && isSensitive.test(field.name()));
      DataQuality notNull = guarded.get(List.of(path, DataQuality.NOT_NULL));
      if (notNull != null) {
        Expression breach = breach(new And(level.exists(), new IsNull(value)), Shown.NULL, value);
        checks.add(
            new RowCheck(
                notNull,
                field.position().of("nullable"),
                Strictness.STRICT,
                Shown.NULL,
                level.overRow().apply(breach)));
      }
      for (Constraint constraint : field.constraints()) {
        DataQuality entry = guarded.get(List.of(path, constraint.toString()));
        Optional<Expression> holds =
            entry == null ? Optional.empty() : condition(constraint, value, values);
        if (entry != null && holds.isPresent()) {
          Shown shown = sensitive ? Shown.NOTHING : isShownWhole(value) ? Shown.VALUE : Shown.SIZE;
          Expression breach = breach(new Not(holds.get()), shown, value);
          checks.add(
              new RowCheck(
                  entry,
                  constraint.position(),
                  constraint.strictness(),
                  shown,
                  level.overRow().apply(breach)));
        }
      }
      if (!field.properties().isEmpty()) {
        addInside(
            field.properties(),
            value,
            new Level(path + ".", List.of(), CatalystExpressions.TRUE, sensitive, level.overRow()));
      }
    }
  }

  private void addInside(List<Field> fields, Expression value, Level at) {
    if (value.dataType() instanceof ArrayType array) {
      Expression element = CatalystExpressions.placeholder("element", array.elementType());
      UnaryOperator<Expression> overElements =
          breach ->
              at.overRow()
                  .apply(
                      new ArrayMin(
                          CatalystExpressions.mapped(
                              value, each -> TreeNodes.replaced(breach, Map.of(element, each)))));
      addInside(
          fields,
          element,
          new Level(
              at.prefix(), List.of(), CatalystExpressions.TRUE, at.sensitive(), overElements));
    } else if (value.dataType() instanceof StructType struct) {
      List<Value> members =
          IntStream.range(0, struct.size())
              .mapToObj(
                  i -> new Value(struct.fields()[i].name(), CatalystExpressions.member(value, i)))
              .toList();
      add(
          fields,
          new Level(at.prefix(), members, new IsNotNull(value), at.sensitive(), at.overRow()));
    }
  }

  private Optional<Expression> condition(
      Constraint constraint, Expression value, Map<String, Value> siblings) {
    if (!(constraint instanceof Constraint.FieldRange range)) {
      return ConstraintConditions.of(constraint, value);
    }
    List<Optional<Expression>> bounds = new ArrayList<>();
    for (AllowedValues.End end : AllowedValues.asWritten(range.bounds())) {
      Value sibling = siblings.get(names.key((String) end.value()));
      if (sibling != null) {
        bounds.add(FieldRangeCondition.inOrder(value, sibling.expression(), end));
      }
    }
    return bounds.contains(Optional.<Expression>empty())
        ? Optional.empty()
        : Optional.of(CatalystExpressions.all(bounds.stream().map(Optional::orElseThrow).toList()));
  }

  private static boolean isShownWhole(Expression value) {
    return !(value.dataType() instanceof ArrayType
        || value.dataType() instanceof MapType
        || value.dataType().equals(DataTypes.BinaryType));
  }

  private static Expression breach(Expression isBroken, Shown shown, Expression value) {
    Expression text =
        switch (shown) {
          case VALUE -> CatalystExpressions.cast(value, DataTypes.StringType);
          case SIZE ->
              CatalystExpressions.cast(ConstraintConditions.size(value), DataTypes.StringType);
          case NULL, NOTHING, ROW -> CatalystExpressions.text("");
        };
    return new If(isBroken, text, CatalystExpressions.text(null));
  }
}
