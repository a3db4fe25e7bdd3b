package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.sparkadapter.internal.table.TableRow;
import com.invaract.verification.spi.facts.InsertedCast;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds the changes of type that Spark or the table makes between a job's value and its column. */
public final class InsertedCasts {
  /** The expressions in which Spark and Delta wrap the casts that they insert. */
  private static final Set<String> WRAPPERS =
      Set.of(
          "Alias",
          "AssertNotNull",
          "KnownNullable",
          "CheckOverflowInTableInsert",
          "CheckOverflowInTableWrite",
          "ArrayTransform",
          "LambdaFunction",
          "MapFromArrays",
          "TransformKeys",
          "TransformValues");

  private static final Pattern CAST_FUNCTION =
      Pattern.compile(
          "(?i)(boolean|(tiny|small|big)?int|float|double|decimal|date|timestamp)\\s*+\\(");

  private final List<InsertedCast> found = new ArrayList<>(0);
  private final ConstantValues constants;

  private InsertedCasts(ConstantValues constants) {
    this.constants = constants;
  }

  public static List<InsertedCast> of(WritePayload.Rows rows) {
    InsertedCasts casts = new InsertedCasts(new ConstantValues(List.of(rows.query())));
    for (Insertion.Conversion conversion : rows.insertion().conversions()) {
      casts.inValue(List.of(conversion.column()), conversion.value());
    }
    rows.table()
        .get()
        .ifPresent(
            table -> {
              List<NamedExpression> given = rows.columns();
              Map<String, StructField> columns =
                  table
                      .names()
                      .index(
                          List.of(TableRow.of(given, table).schema().fields()), StructField::name);
              for (NamedExpression value : given) {
                StructField column = columns.get(table.names().key(value.name()));
                if (column != null) {
                  casts.into(
                      List.of(column.name()),
                      ColumnExpressions.valueOf(value),
                      column.dataType(),
                      true);
                }
              }
            });
    return casts.found;
  }

  public static List<InsertedCast> of(WritePayload.RowChange rows) {
    RowChangePlan plan = rows.plan();
    InsertedCasts casts =
        new InsertedCasts(new ConstantValues(Stream.ofNullable(plan.source()).toList()));
    for (RowChangePlan.Action action : plan.actions()) {
      action.settings().forEach(setting -> casts.inValue(setting.path(), setting.value()));
    }
    return casts.found;
  }

  private void inValue(List<String> path, Expression value) {
    if (value instanceof Cast cast) {
      if (!isTheJobs(cast)) {
        into(path, cast.child(), cast.dataType(), false);
        inValue(path, cast.child());
      }
    } else if (value instanceof CreateNamedStruct struct) {
      List<Expression> members = Scala.list(struct.valExprs());
      for (int i = 0; i < members.size(); i++) {
        inValue(below(path, struct.dataType().fields()[i].name()), members.get(i));
      }
    } else if (value instanceof If choice
        && choice.predicate() instanceof IsNull
        && choice.trueValue() instanceof Literal) {
      inValue(path, choice.falseValue());
    } else if (WRAPPERS.contains(value.getClass().getSimpleName())) {
      Scala.list(value.children()).forEach(child -> inValue(path, child));
    }
  }

  /** Spark marks {@code CAST} and {@code Column.cast}. Of {@code int(x)}, only the text tells. */
  private static boolean isTheJobs(Cast cast) {
    if (cast.getTagValue(Cast.USER_SPECIFIED_CAST()).isDefined()) {
      return true;
    }
    Origin place = cast.origin();
    if (place.sqlText().isEmpty()
        || place.startIndex().isEmpty()
        || place.startIndex().equals(cast.child().origin().startIndex())) {
      return false;
    }
    String sql = place.sqlText().get();
    int start = (Integer) place.startIndex().get();
    return start < sql.codePointCount(0, sql.length())
        && CAST_FUNCTION
            .matcher(sql)
            .region(sql.offsetByCodePoints(0, start), sql.length())
            .lookingAt();
  }

  private void into(List<String> path, Expression value, DataType type, boolean byName) {
    if (!value.dataType().equals(type) && !constants.survive(value, type)) {
      between(path, value.dataType(), type, byName);
    }
  }

  private void between(List<String> path, DataType from, DataType to, boolean byName) {
    if (from instanceof StructType given && to instanceof StructType target) {
      Map<String, StructField> named =
          CaseSensitivity.IGNORE_CASE.index(List.of(target.fields()), StructField::name);
      for (int i = 0; i < given.size(); i++) {
        StructField source = given.fields()[i];
        StructField member =
            byName ? named.get(CaseSensitivity.IGNORE_CASE.key(source.name())) : target.fields()[i];
        if (member != null) {
          between(below(path, member.name()), source.dataType(), member.dataType(), byName);
        }
      }
    } else if (from instanceof ArrayType given && to instanceof ArrayType target) {
      between(path, given.elementType(), target.elementType(), byName);
    } else if (from instanceof MapType given && to instanceof MapType target) {
      between(path, given.keyType(), target.keyType(), byName);
      between(path, given.valueType(), target.valueType(), byName);
    } else if (!from.equals(to)) {
      found.add(new InsertedCast(path, SparkTypes.of(from), SparkTypes.of(to)));
    }
  }

  private static List<String> below(List<String> path, String member) {
    return Stream.concat(path.stream(), Stream.of(member)).toList();
  }
}
