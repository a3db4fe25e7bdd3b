package com.invaract.sparkadapter.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.enforcement.spi.RunSetup;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.connector.InstalledConnectors;
import com.invaract.sparkadapter.internal.hooks.RuleInstaller;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.sparkadapter.internal.run.SparkEngine;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.testing.EventSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/**
 * One job under Invaract, in a session of its own on the shared context, with its own folder and
 * database. In every text, {@code $OUT}, {@code $D}, {@code $DB}, {@code $IN}, {@code $ICE} and
 * {@code $JDBC} are filled in. The fixtures are the tables {@code src.orders}, {@code
 * src.customers} and {@code src.visits}, stored under {@code $IN}. The catalog {@code ice} is
 * Iceberg, and {@code h2} is the database at {@code $JDBC}. Register it with
 * {@code @RegisterExtension}.
 */
public final class Job implements AfterEachCallback {
  /** A job's code. */
  public interface Code {
    void run(SparkSession spark) throws Exception;
  }

  private static final AtomicInteger COUNT = new AtomicInteger();

  private final String database = "db" + COUNT.incrementAndGet();
  private final Path folder = TestSpark.root().resolve(database);
  private final Map<String, String> settings = new HashMap<>();
  private final List<NotificationEvent> events = new CopyOnWriteArrayList<>();
  private SparkSession plain;
  private SparkSession guarded;
  private Application application;
  private int eventsBefore;
  private boolean iceberg = true;

  public String fill(String text) {
    Technology.assumeInstalled(text);
    return text.replace("$OUT", "$D/data/out")
        .replace("$DB", database)
        .replace("$D", folder.toString())
        .replace("$IN", TestSpark.root() + "/in")
        .replace("$ICE", TestSpark.root() + "/iceberg")
        .replace("$JDBC", "jdbc:h2:mem:" + database);
  }

  public String out() {
    return fill("$OUT");
  }

  /** Writes a file in this job's folder, and returns its path. */
  public String file(String name, String text) {
    try {
      return Files.writeString(Files.createDirectories(folder).resolve(name), fill(text))
          .toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends the application that is running, if any; the next use starts one under this contract. */
  public Job under(String... contractParts) {
    end();
    return set("contract", file("contract.yaml", Contracts.of(contractParts)));
  }

  /** A key without {@code spark.} gets {@code spark.invaract.}. */
  public Job set(String key, String value) {
    settings.put(key.startsWith("spark.") ? key : SparkEngine.PREFIX + key, fill(value));
    return this;
  }

  public Job with(String... flags) {
    Stream.of(flags).forEach(flag -> set(flag, "true"));
    return this;
  }

  /** Spares the compiling of code that would run on three rows. Call it before any other use. */
  public Job interpreted() {
    return set("spark.sql.codegen.wholeStage", "false")
        .set("spark.sql.codegen.factoryMode", "NO_CODEGEN")
        .set("spark.sql.adaptive.enabled", "false");
  }

  public Job withIceberg(boolean extension) {
    iceberg = extension;
    return this;
  }

  public Job strict() {
    return with("rejectUndeclaredInputs", "rejectUndeclaredFields");
  }

  /** Runs statements, separated by {@code ;}, without Invaract. */
  public Job given(String statements) {
    return given(sql(statements));
  }

  public Job given(Code code) {
    run(code, plain());
    return this;
  }

  /** A session without Invaract, in this job's database. */
  public SparkSession plain() {
    if (plain == null) {
      Fixtures.create();
      plain = TestSpark.session().newSession();
      jdbc("SET DB_CLOSE_DELAY -1");
      plain.sql(fill("CREATE DATABASE $DB LOCATION '$D/data/db'"));
      configure(plain);
    }
    plain.sessionState().catalog().invalidateAllCachedTables();
    return plain;
  }

  /** The session under Invaract. */
  public SparkSession spark() {
    if (guarded == null) {
      eventsBefore = events.size();
      Application started =
          new Application(
              new SparkEngine(plain().sparkContext(), SparkEngine.settingsOf(settings), false),
              RunSetup.fromSettings(this::record),
              InstalledConnectors.find());
      application = started;
      guarded = session(extensions -> RuleInstaller.install(extensions, session -> started));
    }
    return guarded;
  }

  /** A session in this job's database, with other extensions than the usual ones. */
  public SparkSession session(Consumer<SparkSessionExtensions> install) {
    plain();
    return configure(
        TestSpark.sessionWith(
            extensions -> {
              if (iceberg && Technology.ICEBERG.isInstalled()) {
                new IcebergSparkSessionExtensions().apply(extensions);
              }
              install.accept(extensions);
            }));
  }

  /** A fixture as the guarded session reads it by path. */
  public Dataset<Row> read(String fixture) {
    return spark().read().parquet(fill("$IN/" + fixture));
  }

  public Code sql(String statements) {
    return spark ->
        Stream.of(fill(statements).split(";\\s"))
            .forEach(statement -> spark.sql(statement).collectAsList());
  }

  /** The rows of a query, without Invaract. */
  public List<Row> rows(String query) {
    return plain().sql(fill(query)).collectAsList();
  }

  /** Runs one statement on this job's H2 database, and returns the first column of its rows. */
  public List<String> jdbc(String statement) {
    try (Connection connection = DriverManager.getConnection(fill("$JDBC"));
        Statement sql = connection.createStatement()) {
      List<String> values = new ArrayList<>();
      if (sql.execute(statement)) {
        try (ResultSet rows = sql.getResultSet()) {
          while (rows.next()) {
            values.add(rows.getString(1));
          }
        }
      }
      return values;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public Job passes(String statements) {
    return passes(sql(statements));
  }

  public Job passes(Code code) {
    run(code, spark());
    return this;
  }

  public ContractViolationException rejects(String statements, ViolationType... types) {
    return rejects(sql(statements), types);
  }

  /** The code is stopped with exactly these types of finding, and no file or table has changed. */
  public ContractViolationException rejects(Code code, ViolationType... types) {
    Set<String> before = state();
    ContractViolationException rejection = rejection(catchThrowable(() -> passes(code)));
    assertThat(rejection.result().violations().stream().map(Violation::type).distinct())
        .as(rejection.getMessage())
        .containsExactlyInAnyOrder(types);
    assertThat(state()).isEqualTo(before);
    return rejection;
  }

  /** The rejection that is, or caused, what was thrown. */
  public static ContractViolationException rejection(Throwable thrown) {
    assertThat(thrown).as("the rejection").isNotNull();
    if (thrown instanceof TestAbortedException lackingConnector) {
      throw lackingConnector;
    }
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof ContractViolationException rejection) {
        return rejection;
      }
    }
    throw new AssertionError("not a rejection", thrown);
  }

  /** Every directory, stored file and table of this job, and all that is in its H2 database. */
  public Set<String> state() {
    Set<String> state =
        new TreeSet<>(Scala.list(plain().sharedState().externalCatalog().listTables(database)));
    state.addAll(jdbc("SCRIPT NOPASSWORDS NOSETTINGS"));
    state.addAll(MemoryCatalog.contents(database));
    for (Path top :
        List.of(folder.resolve("data"), TestSpark.root().resolve("iceberg").resolve(database))) {
      try (Stream<Path> paths = Files.exists(top) ? Files.walk(top).skip(1) : Stream.empty()) {
        paths.forEach(
            path ->
                state.add(path + (Files.isDirectory(path) ? "/" : " " + path.toFile().length())));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return state;
  }

  /** The events of one type that the latest application has published. */
  public <T> List<T> events(Class<T> type) {
    awaitListeners();
    return events.stream().skip(eventsBefore).filter(type::isInstance).map(type::cast).toList();
  }

  /** What the latest check found. */
  public VerificationResult lastResult() {
    List<ContractValidationEvent> checks = events(ContractValidationEvent.class);
    return checks.get(checks.size() - 1).result();
  }

  /** Ends the application, as stopping Spark would. */
  public Job end() {
    if (application != null) {
      awaitListeners();
      application.end();
    }
    application = null;
    guarded = null;
    return this;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    end();
    events.forEach(event -> EventSchema.valid(event.toJson()));
    SparkSession.setActiveSession(TestSpark.session());
  }

  private void record(NotificationEvent event) {
    events.add(event);
  }

  private SparkSession configure(SparkSession session) {
    session.conf().set("spark.sql.catalog.mem", MemoryCatalog.class.getName());
    session.conf().set("spark.sql.catalog.h2", JDBCTableCatalog.class.getName());
    session.conf().set("spark.sql.catalog.h2.url", fill("$JDBC"));
    session.conf().set("spark.sql.catalog.h2.driver", "org.h2.Driver");
    settings.forEach(
        (key, value) -> {
          if (!key.startsWith(SparkEngine.PREFIX)) {
            session.conf().set(key, value);
          }
        });
    Sessions.use(session, database);
    return session;
  }

  private static void run(Code code, SparkSession session) {
    SparkSession.setActiveSession(session);
    try {
      code.run(session);
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static void awaitListeners() {
    try {
      TestSpark.session().sparkContext().listenerBus().waitUntilEmpty(60_000);
    } catch (TimeoutException e) {
      throw new IllegalStateException(e);
    }
  }
}
