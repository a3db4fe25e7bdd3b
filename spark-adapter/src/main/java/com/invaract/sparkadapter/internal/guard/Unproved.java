package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.internal.Names;
import com.invaract.sparkadapter.internal.statement.Content;
import com.invaract.sparkadapter.internal.statement.StoredRows;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.sparkadapter.internal.table.TextStorage;
import com.invaract.verification.DataQuality;
import com.invaract.verification.internal.Explanation;
import com.invaract.verification.internal.Verdict;
import com.invaract.verification.internal.facts.Address;
import com.invaract.verification.internal.facts.Operation;
import com.invaract.verification.internal.identity.StoragePaths;
import com.invaract.verification.internal.lineage.PrivateNames;
import com.invaract.verification.internal.lineage.Sensitivity;
import com.invaract.verification.internal.structure.Declarations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.jspecify.annotations.Nullable;

/** The constraints that one write's plan leaves unproved, and their checks. */
final class Unproved {
  private final Declarations declared;
  private final Verdict verdict;
  private final Names names;
  private final List<DataQuality> entries;
  private @Nullable Predicate<String> isSensitive;
  private @Nullable String preface;

  Unproved(Declarations declared, Verdict verdict, Names names) {
    this.declared = declared;
    this.verdict = verdict;
    this.names = names;
    this.entries =
        verdict.write().operation() == Operation.DELETE
            ? List.of()
            : verdict.result().dataQuality().stream().filter(DataQuality::guarded).toList();
  }

  List<DataQuality> entries() {
    return entries;
  }

  List<Check> checks(List<Checks.Value> columns) {
    Dataset output = verdict.outputs().get(0);
    if (isSensitive == null) {
      isSensitive = Sensitivity.of(verdict.write(), output, declared, names);
    }
    return Checks.of(
        entries, output.fields(), columns, names, PrivateNames.of(verdict.write()), isSensitive);
  }

  /** The value that a MERGE or UPDATE assigns to a column, as the target stores it. */
  Expression stored(String column, Expression value) {
    return TextStorage.ofTable(verdict.write().target(), verdict.write().partitioning())
        .stored(column, value);
  }

  /** Over the columns as they are stored, and those that a directory's name fills. */
  List<Check> checks(Content.Rows rows) {
    List<Checks.Value> columns = new ArrayList<>();
    for (NamedExpression column : StoredRows.of(rows).columns()) {
      Expression value = ColumnExpressions.valueOf(column);
      // Such as an identity: computing it here would not give the value that is stored.
      if (value.deterministic()) {
        columns.add(new Checks.Value(column.name(), value));
      }
    }
    if (verdict.write().target().addresses().get(0) instanceof Address.Storage path) {
      Map<String, Field> fields = names.index(verdict.outputs().get(0).fields(), Field::name);
      List<String> segments = path.segments();
      for (int i = segments.size() - 1;
          i >= 0 && StoragePaths.isPartitionDirectory(segments.get(i));
          i--) {
        String[] parts = segments.get(i).split("=", 2);
        Field field = fields.get(names.key(parts[0]));
        if (field != null
            && columns.stream().noneMatch(column -> names.same(column.name(), parts[0]))) {
          columns.add(new Checks.Value(parts[0], directoryValue(parts[1], field)));
        }
      }
    }
    return checks(columns);
  }

  /** Fails the task that meets a bad row. */
  Reaction rejection(Check check) {
    if (preface == null) {
      preface =
          Explanation.of(
              declared, List.of(verdict), List.of(), "A row was stopped, and the write with it.");
    }
    return new Rejection(
        declared.contract().reference(),
        preface,
        verdict.write().target().location(),
        check.entry().field(),
        check.entry().constraint(),
        check.position(),
        check.shown());
  }

  private static Expression directoryValue(String text, Field field) {
    Expression value =
        Terms.text(
            text.equals(ExternalCatalogUtils.DEFAULT_PARTITION_NAME())
                ? null
                : ExternalCatalogUtils.unescapePathName(text));
    return field.type() instanceof com.invaract.contract.DataType.Family
        ? value
        : Terms.cast(value, CatalystSqlParser$.MODULE$.parseDataType(field.type().toString()));
  }
}
