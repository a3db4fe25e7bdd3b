package com.invaract.sparkadapter.internal.review;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_INPUT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.internal.shim.InterfaceProxy;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.ContractValidationEvent.Status;
import com.invaract.verification.notification.WriteEvent;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.NoOpTransactionExecutionObserver$;
import org.apache.spark.sql.delta.TransactionExecutionObserver;
import org.apache.spark.sql.delta.TransactionExecutionObserver$;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HalfWrittenTest {
  private static final String ALL = " SELECT * FROM src.orders";
  private static final AtomicReference<Runnable> BEFORE_ICEBERG_COMMIT = new AtomicReference<>();

  @RegisterExtension final Job job = new Job().interpreted();
  private String table;
  private String asOtherWriter;

  /** The warehouse of {@code ice}, with a step of the test's ahead of the next commit. */
  public static final class InterruptedCatalog extends HadoopCatalog {
    @Override
    protected TableOperations newTableOps(TableIdentifier name) {
      TableOperations real = super.newTableOps(name);
      return (TableOperations)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {TableOperations.class},
              (self, method, arguments) -> {
                if (method.getName().equals("commit")) {
                  Optional.ofNullable(BEFORE_ICEBERG_COMMIT.getAndSet(null))
                      .ifPresent(Runnable::run);
                }
                try {
                  return method.invoke(real, arguments);
                } catch (InvocationTargetException e) {
                  throw e.getCause();
                }
              });
    }
  }

  @AfterEach
  void removeSteps() {
    BEFORE_ICEBERG_COMMIT.set(null);
    TransactionExecutionObserver$.MODULE$.setObserver(NoOpTransactionExecutionObserver$.MODULE$);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void restoreReturnsToBeforeTheFirstChangeOrFailsWithoutHarm(String format) {
    start(format, "restore")
        .passes("UPDATE %s SET id = 9 WHERE id = 1; DELETE FROM %s".formatted(table, table));
    for (String step :
        format.equals("delta")
            ? List.of("startingTransaction", "beginDoCommit")
            : List.of("commit")) {
      before(step, HalfWrittenTest::outage);
      assertThat(rejectRefill())
          .as(step)
          .hasMessageContainingAll("half written", "undo failed with IllegalStateException");
    }
    assertThat(ids()).isEmpty();

    removeSteps();
    assertThat(rejectRefill()).hasMessageContainingAll("Invaract restored output 't'", "UPDATE");

    assertThat(ids()).containsExactly(1L, 2L, 3L);
    assertThat(job.events(WriteEvent.class))
        .extracting(WriteEvent::operation)
        .containsExactly("update", "delete");
    assertThat(statuses()).filteredOn(Status.PASSED::equals).hasSize(2);
    assertThat(rejectRefill()).hasMessageContaining("changed nothing");
    assertThat(rejection("INSERT INTO " + table + ALL))
        .as("the append alone would double the rows")
        .hasMessageContaining("Repeat that statement");

    if (format.equals("delta")) {
      job.passes("DELETE FROM t");
      before("beginPostCommit", HalfWrittenTest::outage);
      assertThat(rejectRefill())
          .as("it fails after its commit")
          .hasMessageContaining("look at the table first");
      assertThat(ids()).containsExactly(1L, 2L, 3L);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void besideASecondWriterTheErrorOnlyGivesTheStatementThatUndoes(String format) {
    String refusal = "Invaract undid nothing, because another writer";
    start(format, "restore");
    if (format.equals("delta")) {
      job.passes("DELETE FROM t WHERE id > 100");
    }
    assertThatThrownBy(
            () -> job.passes("DELETE FROM " + table + " WHERE assert_true(id < 0) IS NULL"))
        .isNotInstanceOf(ContractViolationException.class);
    assertThat(rejectRefill()).hasMessageContaining("changed nothing");

    job.passes("DELETE FROM " + table);
    SparkSession other = job.plain();
    String insert = job.fill("INSERT INTO " + asOtherWriter + " VALUES (7, 7, 7, 'NL')");

    before("beginDoCommit", () -> CompletableFuture.runAsync(() -> other.sql(insert)).join());
    assertThat(rejectRefill()).as("it slips in ahead of the commit").hasMessageContaining(refusal);
    removeSteps();
    assertThat(rejectRefill()).as("it came after the job's change").hasMessageContaining(refusal);
    assertThat(ids()).containsExactly(7L);
    job.passes("REFRESH TABLE " + table + "; DELETE FROM " + table);
    String message = rejectRefill().getMessage();
    assertThat(message)
        .as("it came between two of them")
        .contains(refusal, "half written", "earlier DELETE")
        .doesNotContain("changed nothing");

    job.given(message.replaceFirst("(?s).*this undoes that: (.*?);.*", "$1"));
    assertThat(ids()).containsExactly(1L, 2L, 3L);
  }

  @Test
  void aBadRowRestoresTooAndIsPublishedOnce() {
    String columns = "amount double {constraints: [{type: range, gte: 0}]}";
    start("iceberg", "restore")
        .with("runtimeDataQuality")
        .under(in("orders"), output("t", "$DB.t", columns, "whenHalfWritten: restore"));

    assertThat(rejection("DELETE FROM " + table + "; INSERT INTO " + table + ALL))
        .hasMessageContainingAll("A row was stopped", "Invaract restored output 't'");

    assertThat(ids()).containsExactly(1L, 2L, 3L);
    assertThat(statuses()).containsOnlyOnce(Status.FAILED);
  }

  @Test
  void finishLetsChangedColumnsThroughAndNothingElse() {
    start("parquet", "finish");
    assertThat(rejectRefill()).hasMessageContaining("changed nothing");
    job.passes("DROP TABLE t");

    assertThat(
            job.rejects(
                "CREATE TABLE t USING parquet AS SELECT 1L AS id",
                MISSING_INPUT,
                MISSING_OUTPUT_FIELD))
        .hasMessageContainingAll("earlier DROP", "Invaract knows no statement");
    job.passes("CREATE TABLE t USING parquet AS SELECT id FROM src.orders");

    assertThat(statuses()).endsWith(Status.WARNED);
    assertThat(ids()).containsExactly(1L, 2L, 3L);
  }

  @Test
  void aRenameIsNotUndoneOntoATakenName() {
    start("parquet", "restore").set("scratch", "$DB.t_old").passes("ALTER TABLE t RENAME TO t_old");
    job.given("CREATE TABLE t USING parquet AS" + ALL + " WHERE id = 2");

    assertThat(rejectRefill())
        .hasMessageContaining("undid nothing, because another table has taken its name");

    assertThat(ids()).containsExactly(2L);
    assertThat(job.rows("SELECT * FROM t_old")).hasSize(3);
  }

  private Job start(String format, String whenHalfWritten) {
    boolean isIceberg = format.equals("iceberg");
    table = isIceberg ? "racing.$DB.t" : "t";
    asOtherWriter = isIceberg ? "ice.$DB.t" : "t";
    return job.set("spark.sql.catalog.racing", "org.apache.iceberg.spark.SparkCatalog")
        .set("spark.sql.catalog.racing.catalog-impl", InterruptedCatalog.class.getName())
        .set("spark.sql.catalog.racing.warehouse", "$ICE")
        // Spares each RESTORE the job that looks for its files.
        .set("spark.sql.files.ignoreMissingFiles", "true")
        .given("CREATE TABLE " + asOtherWriter + " USING " + format + " AS" + ALL)
        .under(in("orders"), output("t", "$DB.t", ORDERS, "whenHalfWritten: " + whenHalfWritten));
  }

  /** Runs the action at this step of Delta's next transaction, or before Iceberg's next commit. */
  private void before(String step, Runnable action) {
    BEFORE_ICEBERG_COMMIT.set(action);
    TransactionExecutionObserver$.MODULE$.setObserver(
        InterfaceProxy.observing(
            TransactionExecutionObserver.class,
            NoOpTransactionExecutionObserver$.MODULE$,
            step,
            result -> action.run()));
  }

  private static void outage() {
    throw new IllegalStateException("out of reach");
  }

  private ContractViolationException rejectRefill() {
    return rejection("INSERT INTO " + table + " VALUES (4, 4, 4, 'SE')");
  }

  private ContractViolationException rejection(String statements) {
    return Job.rejection(catchThrowable(() -> job.passes(statements)));
  }

  private List<Long> ids() {
    return job.rows("SELECT id FROM " + asOtherWriter).stream()
        .map(row -> row.getLong(0))
        .sorted()
        .toList();
  }

  private List<Status> statuses() {
    return job.events(ContractValidationEvent.class).stream()
        .map(ContractValidationEvent::status)
        .toList();
  }
}
