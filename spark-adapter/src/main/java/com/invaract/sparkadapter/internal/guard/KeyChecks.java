package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.Field;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.spi.facts.CheckProof;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;

/** {@code unique} and {@code references}. */
record KeyChecks(GuardPlan guard, InputReader inputs, CheckQueries queries) {
  /**
   * @param staying how many of the dataset's old rows may be among the bad ones
   */
  record Outcome(BadKeys bad, long staying) {
    Outcome(BadKeys bad) {
      this(bad, 0);
    }
  }

  /**
   * @param count how many rows the plan of {@code rows} has
   */
  Outcome run(CheckProof proof, WrittenRows rows, long count) {
    List<String> columns = proof.check().columns();
    Expression isWritten = rows.assigns().apply(columns).orElse(null);
    List<Expression> key = guard.values(columns, rows.columns()).orElseThrow();
    if (isWritten == null
        || key.stream().anyMatch(part -> part.dataType().equals(DataTypes.NullType))) {
      return new Outcome(BadKeys.NONE);
    }
    boolean shown = mayShow(columns);
    LogicalPlan written = new Filter(isWritten, rows.plan());
    if (proof.check() instanceof DatasetCheck.References check) {
      Dataset input = InputReader.input(guard.declared(), check.input());
      return new Outcome(
          BadKeys.orphans(
              CheckQueries.select(key, written),
              CheckQueries.select(named(check.inputColumns()), inputs.read(input)),
              key.size(),
              shown && isUntagged(check.inputColumns(), input),
              queries));
    }
    LogicalPlan keys = flagged(key, isWritten, proof.checksKeptRows() ? rows.plan() : written);
    LogicalPlan staying = proof.checksKeptRows() ? rows.staying().get().orElse(null) : null;
    if (staying == null || !has(queries.analyzed(staying), columns)) {
      return new Outcome(
          proof.checksWrittenRows() || rows.isWholeDataset()
              ? BadKeys.duplicates(keys, count, shown, queries)
              : BadKeys.NONE);
    }
    long old = queries.count(staying);
    return new Outcome(
        BadKeys.duplicates(
            CheckQueries.sql(
                "SELECT * FROM t0 UNION ALL SELECT * FROM t1",
                keys,
                flagged(named(columns), CatalystExpressions.TRUE, staying)),
            count + old,
            shown,
            queries),
        old);
  }

  boolean mayShow(List<String> columns) {
    return isUntagged(columns, guard.output()) && columns.stream().noneMatch(guard::isSensitive);
  }

  static String message(CheckProof proof, BadKeys bad) {
    String rows = Rejections.count(bad.rows());
    String found =
        proof.check() instanceof DatasetCheck.References check
            ? "The key of %s is not in input '%s'".formatted(rows, check.input())
            : "The key of %s is a duplicate%s"
                .formatted(rows, proof.checksKeptRows() ? ", counting the rows that stay" : "");
    String examples =
        bad.examples().isEmpty()
            ? "The keys may be sensitive, so they are not shown."
            : "Among the keys: (" + String.join("), (", bad.examples()) + ").";
    return "%s, which breaks %s. %s".formatted(found, proof.check(), examples);
  }

  static String remediation(DatasetCheck check) {
    return check instanceof DatasetCheck.References
        ? "Load the missing keys into that input first, or filter these rows out, and run the job again."
        : "Look for a join that multiplies rows, or for a run that was repeated. Remove the duplicates, and run the job again.";
  }

  private boolean isUntagged(List<String> columns, Dataset dataset) {
    Map<String, Field> fields = guard.names().index(dataset.fields(), Field::name);
    return columns.stream()
        .flatMap(column -> Stream.ofNullable(fields.get(guard.names().key(column))))
        .noneMatch(KeyChecks::isTagged);
  }

  private static boolean isTagged(Field field) {
    return !field.sensitivityTags().isEmpty()
        || field.properties().stream().anyMatch(KeyChecks::isTagged);
  }

  /** The old rows have null in a column that this write adds. */
  private boolean has(LogicalPlan rows, List<String> columns) {
    Set<String> present = guard.names().index(Scala.list(rows.output()), Attribute::name).keySet();
    return columns.stream().allMatch(column -> present.contains(guard.names().key(column)));
  }

  private static List<Expression> named(List<String> columns) {
    return columns.stream().map(CheckQueries::named).toList();
  }

  private static LogicalPlan flagged(List<Expression> key, Expression counts, LogicalPlan rows) {
    return CheckQueries.select(Stream.concat(key.stream(), Stream.of(counts)).toList(), rows);
  }
}
