package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.CheckSeverity;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.Quarantine;
import com.invaract.contract.Strictness;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.StoredRows;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.sparkadapter.internal.table.TextStorage;
import com.invaract.verification.DataQuality;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.declared.Declarations;
import com.invaract.verification.spi.facts.CheckProof;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.lineage.PrivateNames;
import com.invaract.verification.spi.lineage.SensitiveColumns;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** What one write's plan leaves unproved, and the checks on its rows. */
final class GuardPlan {
  /** What becomes of a row that breaks a row's check. */
  enum Handling {
    REJECT,
    /** It is written, unless there are too many. */
    TOLERATE,
    DIVERT,
    COUNT
  }

  private final JobRun run;
  private final Declarations declared;
  private final WriteVerdict verdict;
  private final CaseSensitivity names;
  private final List<DataQuality> entries;
  private @Nullable Predicate<String> isSensitive;

  GuardPlan(JobRun run, WriteVerdict verdict, CaseSensitivity names) {
    this.run = run;
    this.declared = run.verifier().orElseThrow().declarations();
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

  JobRun run() {
    return run;
  }

  Declarations declared() {
    return declared;
  }

  WriteVerdict verdict() {
    return verdict;
  }

  CaseSensitivity names() {
    return names;
  }

  Dataset output() {
    return verdict.outputs().get(0);
  }

  @Nullable Quarantine quarantine() {
    return output().option(DatasetOption.QUARANTINE);
  }

  boolean onlyCounts(Strictness strictness) {
    return strictness.severity() == CheckSeverity.WARN || run.onlyCountsBadRows(output());
  }

  Handling handling(RowCheck check) {
    if (onlyCounts(check.strictness())) {
      return Handling.COUNT;
    }
    if (quarantine() != null) {
      return Handling.DIVERT;
    }
    return check.strictness().allowsNoBadRow() ? Handling.REJECT : Handling.TOLERATE;
  }

  List<RowCheck> among(List<RowCheck> checks, Handling handling) {
    return checks.stream().filter(check -> handling(check) == handling).toList();
  }

  /** The checks that no single row decides. */
  List<CheckProof> datasetChecks() {
    return verdict.checks().stream()
        .filter(proof -> proof.isGuarded() && !(proof.check() instanceof DatasetCheck.Expression))
        .toList();
  }

  /** The checks that each row decides by itself, less those that these columns don't allow. */
  List<RowCheck> checks(List<RowChecks.Value> columns) {
    List<RowCheck> checks =
        RowChecks.of(
            entries,
            output().fields(),
            columns,
            names,
            PrivateNames.of(verdict.write()),
            this::isSensitive);
    for (CheckProof proof : verdict.checks()) {
      if (proof.isGuarded() && proof.check() instanceof DatasetCheck.Expression condition) {
        ExpressionCheck.of(proof.toEntry(), condition, withAbsent(columns)).ifPresent(checks::add);
      }
    }
    return checks;
  }

  boolean isSensitive(String column) {
    if (isSensitive == null) {
      isSensitive = SensitiveColumns.of(verdict.write(), output(), declared, names);
    }
    return isSensitive.test(column);
  }

  /** The value that a MERGE or UPDATE assigns to a column, as the target stores it. */
  Expression stored(String column, Expression value) {
    return TextStorage.ofTable(verdict.write().target(), verdict.write().partitioning())
        .stored(column, value);
  }

  /** The stored columns, and those that a partition directory fills. */
  List<RowChecks.Value> columns(WritePayload.Rows rows) {
    List<RowChecks.Value> columns = new ArrayList<>();
    for (NamedExpression column : StoredRows.of(rows).columns()) {
      Expression value = ColumnExpressions.valueOf(column);
      // An identity column, for one, would get another value here than the one that is stored.
      if (value.deterministic()) {
        columns.add(new RowChecks.Value(column.name(), value));
      }
    }
    Set<String> stored = names.index(columns, RowChecks.Value::name).keySet();
    PartitionDirectories.last(Integer.MAX_VALUE, verdict.write().target(), output(), names)
        .forEach(
            (name, value) -> {
              if (!stored.contains(names.key(name))) {
                columns.add(new RowChecks.Value(name, value));
              }
            });
    return columns;
  }

  /** The directories between the declared dataset and this write, which its verdict has as keys. */
  Map<String, Expression> directories(Change change) {
    int added = size(verdict.write().partitioning()) - size(change.partitioning());
    return PartitionDirectories.last(added, change.target(), output(), names);
  }

  /** The values of these columns; empty if one is not known. */
  Optional<List<Expression>> values(List<String> wanted, List<RowChecks.Value> columns) {
    Map<String, RowChecks.Value> byName = names.index(withAbsent(columns), RowChecks.Value::name);
    List<Expression> values =
        wanted.stream()
            .flatMap(name -> Stream.ofNullable(byName.get(names.key(name))))
            .map(RowChecks.Value::expression)
            .toList();
    return values.size() == wanted.size() ? Optional.of(values) : Optional.empty();
  }

  /** A declared field that the dataset doesn't get is null to its readers. */
  private List<RowChecks.Value> withAbsent(List<RowChecks.Value> columns) {
    Set<String> present = new HashSet<>(names.index(columns, RowChecks.Value::name).keySet());
    verdict.write().schema().forEach(column -> present.add(names.key(column.name())));
    List<RowChecks.Value> all = new ArrayList<>(columns);
    for (Field field : output().fields()) {
      if (!present.contains(names.key(field.name()))) {
        all.add(new RowChecks.Value(field.name(), Literal.create(null, DataTypes.NullType)));
      }
    }
    return all;
  }

  private static int size(@Nullable List<?> keys) {
    return keys == null ? 0 : keys.size();
  }
}
