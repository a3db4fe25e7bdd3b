package com.invaract.sparkadapter.internal.plan;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static java.util.stream.Collectors.joining;

import com.invaract.enforcement.spi.RunSetup;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.connector.InstalledConnectors;
import com.invaract.sparkadapter.internal.hooks.RuleInstaller;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.sparkadapter.internal.run.SparkEngine;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Sessions;
import com.invaract.verification.DataQuality;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.spi.plan.WritePlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * Writes queries under Invaract with every option on, and holds the verdicts against the rows. It
 * only warns, so that a write runs whatever the contract's rules say of it.
 */
final class TrialWrites implements AutoCloseable {
  static final int MOST_COLUMNS = 64;
  private static final String RULES =
      "rules: [{type: forbid_sensitive_flow, tags: [pii]}, {type: forbid_cross_join},"
          + " {type: required_group_by, columns: [a]}, {type: required_join_columns, columns: [a]},"
          + " {type: required_filter_columns, columns: [a]}]";

  final Oracle oracle = new Oracle();
  int count;
  private final SparkSession base;
  private final Application application;
  private volatile VerificationResult latest;

  TrialWrites(SparkSession base, Path folder) throws IOException {
    this.base = base;
    String columns =
        IntStream.range(0, MOST_COLUMNS)
            .mapToObj(i -> "c" + i + " any? {nullable: false}")
            .collect(joining(", "));
    String contract =
        Contracts.of(
            input("files", folder + "/files", "a0 any? {sensitivityTags: [pii]}", "type: CONTROL"),
            output("rows", "sink.trial.rows", columns),
            RULES);
    Map<String, String> settings = new HashMap<>();
    settings.put(
        "spark.invaract.contract",
        Files.writeString(folder.resolve("contract.yaml"), contract).toString());
    settings.put("spark.invaract.onViolation", "warn");
    for (VerificationOptions.Check check : VerificationOptions.Check.values()) {
      settings.put("spark.invaract." + check.key(), "true");
    }
    application =
        new Application(
            new SparkEngine(base.sparkContext(), SparkEngine.settingsOf(settings), false),
            RunSetup.fromSettings(this::record),
            InstalledConnectors.find());
  }

  private void record(NotificationEvent event) {
    if (event instanceof ContractValidationEvent validation) {
      latest = validation.result();
    }
  }

  SparkSession session(boolean checked) {
    SparkSessionExtensions extensions = new SparkSessionExtensions();
    if (checked) {
      RuleInstaller.install(extensions, session -> application);
    }
    SparkSession spark = Sessions.beside(base, extensions);
    Map.of(
            "catalog.sink", RowSink.class.getName(),
            "codegen.wholeStage", "false",
            "codegen.factoryMode", "NO_CODEGEN",
            "adaptive.enabled", "false",
            "autoBroadcastJoinThreshold", "-1",
            "shuffle.partitions", "1",
            "leafNodeDefaultParallelism", "1",
            "parquet.enableVectorizedReader", "false",
            "legacy.createHiveTableByDefault", "false",
            "maxPlanStringLength", "0")
        .forEach((key, value) -> spark.conf().set("spark.sql." + key, value));
    spark.conf().set("spark.sql.parquet.compression.codec", "none");
    for (String format : List.of("datetime", "int96")) {
      spark.conf().set("spark.sql.parquet." + format + "RebaseModeInWrite", "CORRECTED");
    }
    return spark;
  }

  /** Whether Spark wrote the rows. What went wrong is added to the oracle's list. */
  boolean write(SparkSession checked, LogicalPlan query, IntFunction<String> description) {
    count++;
    latest = null;
    Project named = named(Scala.list(query.output()), query);
    boolean ran = append(checked, named);
    VerificationResult result = latest;
    List<List<Object>> values = new ArrayList<>();
    for (Attribute column : Scala.list(named.output())) {
      int i = values.size();
      values.add(
          RowSink.ROWS.stream()
              .map(row -> row.isNullAt(i) ? null : row.get(i, column.dataType()))
              .toList());
    }
    if (result == null && !ran) {
      // Spark's own checks come first, and have refused the write.
      return false;
    }
    if (result == null
        || result.fingerprints() == null
        || result.dataQuality().size() != Math.min(values.size(), MOST_COLUMNS)) {
      oracle.wrong.add("the check failed on " + description.apply(0) + ": " + result);
    }
    for (DataQuality entry : result == null ? List.<DataQuality>of() : result.dataQuality()) {
      int i = Integer.parseInt(entry.field().substring(1));
      if (entry.verdict() == DataQuality.Verdict.GUARANTEED && values.get(i).contains(null)) {
        oracle.wrong.add("the write's not null of " + description.apply(i));
      }
    }
    try {
      WritePlan logic = SQLConf.withExistingConf(checked.sessionState().conf(), () -> logic(named));
      oracle.judge(logic, values, description);
    } catch (RuntimeException e) {
      oracle.wrong.add(description.apply(0) + " throws " + ExceptionUtils.getStackTrace(e));
    }
    return ran;
  }

  private static WritePlan logic(LogicalPlan query) {
    Leaf file = new Leaf.Stored(List.of());
    return new PlanTranslator(
            node -> node instanceof LogicalRelation ? Optional.of(file) : Optional.empty())
        .query(query, List.of());
  }

  /** Whether Spark wrote the rows. */
  static boolean append(SparkSession spark, LogicalPlan query) {
    RowSink.ROWS.clear();
    UnresolvedRelation table =
        new UnresolvedRelation(
            Scala.seq(List.of("sink", "trial", "rows")), CaseInsensitiveStringMap.empty(), false);
    try {
      spark
          .sessionState()
          .executePlan(
              SparkMethod.NEW_INSERT.call(
                  LogicalPlan.class, table, Scala.emptyMap(), query, false, false, true),
              CommandExecutionMode.ALL())
          .assertCommandExecuted();
      return true;
    } catch (Exception | AssertionError failure) {
      RowSink.ROWS.clear();
      return false;
    }
  }

  /** These values, as the columns {@code c0}, {@code c1} and so on. */
  static Project named(List<? extends Expression> values, LogicalPlan from) {
    List<NamedExpression> columns = new ArrayList<>();
    for (Expression value : values) {
      columns.add(FileColumns.alias(value, "c" + columns.size(), NamedExpression.newExprId()));
    }
    return new Project(Scala.seq(columns), from);
  }

  @Override
  public void close() {
    application.end();
  }
}
