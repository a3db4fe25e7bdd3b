package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.statement.StoredRows;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.sparkadapter.internal.table.TextStorage;
import com.invaract.verification.DataQuality;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.StoragePaths;
import com.invaract.verification.spi.declared.Declarations;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.lineage.PrivateNames;
import com.invaract.verification.spi.lineage.SensitiveColumns;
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
final class GuardPlan {
  private final Declarations declared;
  private final WriteVerdict verdict;
  private final CaseSensitivity names;
  private final List<DataQuality> entries;
  private @Nullable Predicate<String> isSensitive;
  private @Nullable String preface;

  GuardPlan(Declarations declared, WriteVerdict verdict, CaseSensitivity names) {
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

  List<RowCheck> checks(List<RowChecks.Value> columns) {
    Dataset output = verdict.outputs().get(0);
    if (isSensitive == null) {
      isSensitive = SensitiveColumns.of(verdict.write(), output, declared, names);
    }
    return RowChecks.of(
        entries, output.fields(), columns, names, PrivateNames.of(verdict.write()), isSensitive);
  }

  /** The value that a MERGE or UPDATE assigns to a column, as the target stores it. */
  Expression stored(String column, Expression value) {
    return TextStorage.ofTable(verdict.write().target(), verdict.write().partitioning())
        .stored(column, value);
  }

  /** The checks on the stored columns, and on those that a partition directory fills. */
  List<RowCheck> checks(WritePayload.Rows rows) {
    List<RowChecks.Value> columns = new ArrayList<>();
    for (NamedExpression column : StoredRows.of(rows).columns()) {
      Expression value = ColumnExpressions.valueOf(column);
      // An identity column, for one, would get another value here than the one that is stored.
      if (value.deterministic()) {
        columns.add(new RowChecks.Value(column.name(), value));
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
          columns.add(new RowChecks.Value(parts[0], directoryValue(parts[1], field)));
        }
      }
    }
    return checks(columns);
  }

  /** Fails the task that meets a bad row. */
  BadRowHandler rejection(RowCheck check) {
    if (preface == null) {
      preface =
          Explanation.of(
              declared, List.of(verdict), List.of(), "A row was stopped, and the write with it.");
    }
    return new BadRowRejection(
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
        CatalystExpressions.text(
            text.equals(ExternalCatalogUtils.DEFAULT_PARTITION_NAME())
                ? null
                : ExternalCatalogUtils.unescapePathName(text));
    return field.type() instanceof com.invaract.contract.DataType.Family
        ? value
        : CatalystExpressions.cast(
            value, CatalystSqlParser$.MODULE$.parseDataType(field.type().toString()));
  }
}
