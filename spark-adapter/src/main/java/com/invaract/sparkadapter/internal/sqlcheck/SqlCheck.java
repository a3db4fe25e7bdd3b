package com.invaract.sparkadapter.internal.sqlcheck;

import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.spi.TextFiles;
import com.invaract.enforcement.spi.RunSetup;
import com.invaract.enforcement.spi.Settings;
import com.invaract.sparkadapter.internal.connector.InstalledConnectors;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.hooks.RuleInstaller;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.sparkadapter.internal.run.SparkEngine;
import com.invaract.sparkadapter.internal.sqlcheck.SqlFinding.Severity;
import com.invaract.sparkadapter.internal.sqlcheck.SqlScript.Sql;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.spi.declared.Declarations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** Checks the SQL files of one job, in order, against its contract. */
final class SqlCheck {
  private static final String FAIL_ON_MISSING_OUTPUT = SparkEngine.PREFIX + "failOnMissingOutput";

  /** Delta's own statements that keep a table's rows, which plain Spark can't parse. */
  private static final Pattern MAINTENANCE =
      Pattern.compile("(?is)(OPTIMIZE|VACUUM|REORG\\s+TABLE|DESC(RIBE)?\\s+(HISTORY|DETAIL))\\s.*");

  private final List<SqlFinding> findings = new ArrayList<>();
  private final List<Violation> reported = new ArrayList<>();
  private final SqlLiterals literals = new SqlLiterals();
  private final Map<String, String> conf;
  private final Map<String, String> settings;

  /**
   * Takes what the command line was given.
   *
   * @param own the settings that name the contract and fill its locations
   * @param conf the job's other settings
   */
  SqlCheck(Map<String, String> own, Map<String, String> conf) {
    this.conf = conf;
    this.settings = new HashMap<>(own);
    // A check reports a missing output itself, and a contract must not make it halt the JVM.
    settings.put(FAIL_ON_MISSING_OUTPUT, "false");
    conf.forEach(
        (key, value) -> {
          if (CheckSettings.isForInvaract(key)) {
            settings.put(key, value);
          } else if (!CheckSettings.isForSession(key) && !key.equals(FAIL_ON_MISSING_OUTPUT)) {
            add(Position.NONE, Severity.NOTE, "NOT_CHECKED", key + " has no effect on a check");
          }
        });
    SparkEngine.settingsOf(conf)
        .faults()
        .forEach(fault -> add(Position.NONE, Severity.FATAL, "BAD_SETTING", fault));
  }

  /** {@code sessions} makes a new session on the context, with the given extension. */
  List<SqlFinding> run(
      List<String> files,
      SparkContext context,
      Function<Consumer<SparkSessionExtensions>, SparkSession> sessions) {
    try {
      List<Sql> statements =
          files.stream()
              .flatMap(
                  file -> SqlScript.split(TextFiles.read(TextFiles.LOCAL, file), file).stream())
              .toList();
      if (findings.stream().noneMatch(finding -> finding.severity() == Severity.FATAL)) {
        start(context).ifPresent(application -> check(statements, application, sessions));
      }
    } catch (InvalidFileException e) {
      e.problems()
          .forEach(
              problem ->
                  add(problem.position(), Severity.FATAL, "UNUSABLE_FILE", problem.message()));
    }
    return findings;
  }

  private Optional<Application> start(SparkContext context) {
    try {
      // As the job would start, so that a breach of policy is an error and not a warning.
      start(context, settings, null);
    } catch (ContractViolationException e) {
      e.result()
          .violations()
          .forEach(violation -> findings.add(SqlFinding.of(Severity.ERROR, violation)));
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      add(
          Position.NONE,
          Severity.FATAL,
          "BAD_SETTING",
          String.valueOf(e.getMessage()).replace("\n-", ""));
      return Optional.empty();
    }
    // A statement that breaks the contract still makes its table for the ones after it.
    settings.put(SparkEngine.PREFIX + "onViolation", "warn");
    settings.put(SparkEngine.PREFIX + "checkOnly", "true");
    NotificationSink sink =
        event -> {
          if (event instanceof ContractValidationEvent validation) {
            reported.addAll(validation.result().violations());
          }
        };
    Application application = start(context, settings, sink);
    drain(violation -> SqlFinding.of(Severity.WARNING, violation));
    return Optional.of(application);
  }

  private static Application start(
      SparkContext context, Map<String, String> conf, @Nullable NotificationSink sink) {
    SparkEngine engine = new SparkEngine(context, SparkEngine.settingsOf(conf), false);
    return new Application(engine, RunSetup.fromSettings(sink), InstalledConnectors.find());
  }

  private void check(
      List<Sql> statements,
      Application application,
      Function<Consumer<SparkSessionExtensions>, SparkSession> sessions) {
    SparkSession session =
        sessions.apply(extensions -> RuleInstaller.install(extensions, unused -> application));
    SparkSession.setActiveSession(session);
    DatasetResolver datasets = application.datasets(session);
    Declarations declarations = application.run().verifier().orElseThrow().declarations();
    DeclaredTables declared = new DeclaredTables(declarations, datasets, new LinkedHashSet<>());
    ContractCatalog.install(session, declared, application.standIns());
    application
        .settings()
        .get(Settings.Group.VAR)
        .forEach((name, value) -> set(session, name, value));
    conf.forEach((key, value) -> set(session, key, value));
    SqlSession job = new SqlSession(datasets, declared, application.standIns());
    boolean allAnalyzed = true;
    for (Sql statement : statements) {
      allAnalyzed &= MAINTENANCE.matcher(statement.text()).matches() || take(statement, job);
    }
    application.end();
    boolean askedByContract =
        declarations.contract().enforcement().switchedOn().contains("failOnMissingOutput");
    // A check that met no output at all has shown nothing.
    boolean fails =
        reported.size() == declarations.contract().outputs().size()
            || Boolean.parseBoolean(
                conf.getOrDefault(FAIL_ON_MISSING_OUTPUT, String.valueOf(askedByContract)));
    if (allAnalyzed) {
      drain(missing -> SqlFinding.of(fails ? Severity.ERROR : Severity.WARNING, missing));
    }
  }

  /** Returns whether Spark could analyze it. */
  private boolean take(Sql statement, SqlSession job) {
    SparkErrors errors = new SparkErrors(job.declared(), literals);
    job.declared().withoutSchema().clear();
    LogicalPlan parsed = null;
    try {
      literals.note(statement.text());
      parsed = job.datasets().session().sessionState().sqlParser().parsePlan(statement.text());
      job.take(parsed);
      return true;
    } catch (InvalidFileException e) {
      throw e;
    } catch (ContractViolationException e) {
      e.result().violations().stream()
          .filter(violation -> !reported.contains(violation))
          .forEach(reported::add);
      return false;
    } catch (Exception | AssertionError | StackOverflowError e) {
      findings.add(errors.finding(e, statement.position(), parsed));
      return false;
    } finally {
      if (reported.stream().anyMatch(found -> found.type() == ViolationType.MISSING_OUTPUT_FIELD)) {
        errors.unknownColumns(statement.position(), Severity.NOTE).ifPresent(findings::add);
      }
      drain(violation -> SqlFinding.of(violation, statement.position()));
    }
  }

  private void set(SparkSession session, String key, String value) {
    try {
      if (CheckSettings.isForSession(key)) {
        session.conf().set(key, value);
      }
    } catch (Exception e) {
      add(Position.NONE, Severity.FATAL, "BAD_SETTING", key + " can't be set: " + e.getMessage());
    }
  }

  private void drain(Function<Violation, SqlFinding> finding) {
    reported.stream().map(finding).forEach(findings::add);
    reported.clear();
  }

  private void add(Position position, Severity severity, String type, String message) {
    findings.add(SqlFinding.at(position, severity, type, message, ""));
  }
}
