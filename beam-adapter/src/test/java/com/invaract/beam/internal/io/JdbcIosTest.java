package com.invaract.beam.internal.io;

import static com.invaract.beam.testing.BeamJob.input;
import static com.invaract.beam.testing.BeamJob.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_TYPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.beam.testing.BeamJob;
import com.invaract.beam.testing.Orders;
import com.invaract.verification.ViolationType;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.jdbc.JdbcIO;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcIosTest {
  private static final String URL = "jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1;USER=sa;PASSWORD=hunter2";
  private static final String TABLE = "jdbc:h2:mem:shop/orders";
  private static final JdbcIO.DataSourceConfiguration SHOP =
      JdbcIO.DataSourceConfiguration.create("org.h2.Driver", URL);

  @RegisterExtension final BeamJob job = new BeamJob();

  @BeforeEach
  void createTable() throws SQLException {
    try (Connection connection = DriverManager.getConnection(URL);
        Statement sql = connection.createStatement()) {
      sql.execute("DROP TABLE IF EXISTS orders");
      sql.execute(
          "CREATE TABLE orders (id BIGINT NOT NULL, customer_id BIGINT, amount DOUBLE PRECISION, country VARCHAR(9), tax DECIMAL(5,2))");
    }
  }

  private static long rows() throws SQLException {
    try (Connection connection = DriverManager.getConnection(URL);
        Statement sql = connection.createStatement();
        ResultSet count = sql.executeQuery("SELECT count(*) FROM orders")) {
      count.next();
      return count.getLong(1);
    }
  }

  private static Consumer<Pipeline> writing(UnaryOperator<JdbcIO.Write<Row>> how) {
    return pipeline ->
        Orders.rows(pipeline)
            .apply(how.apply(JdbcIO.<Row>write().withDataSourceConfiguration(SHOP)));
  }

  private static Consumer<Pipeline> running(String statement) {
    return writing(
        write -> write.withStatement(statement).withPreparedStatementSetter((row, sql) -> {}));
  }

  @Test
  void aWriteIsJudgedByItsTableAndShowsNoPassword() throws SQLException {
    Consumer<Pipeline> code = writing(write -> write.withTable("orders"));

    job.under(output(TABLE, "id string, tax decimal(5,2)", "saveMode: overwrite"));
    assertThat(
            job.rejects(
                code, OUTPUT_FIELD_TYPE_MISMATCH, MISSING_OUTPUT_FIELD, OUTPUT_SAVE_MODE_MISMATCH))
        .hasMessageContaining(TABLE)
        .hasMessageNotContaining("hunter2");
    assertThat(rows()).isZero();

    job.under(output(TABLE, Orders.COLUMNS, "saveMode: append", "format: jdbc")).passes(code);
    assertThat(rows()).isEqualTo(3);
    job.with("dryRun", "checkOnly").passes(code);
    assertThat(job.events().toString()).contains(TABLE).doesNotContain("hunter2");
  }

  @Test
  void anInsertLeavesTheColumnsThatItDoesNotListToNull() {
    Consumer<Pipeline> code = running("INSERT INTO orders (id, country) VALUES (?, 'secret');");

    job.with("checkOnly").under(output(TABLE, Orders.COLUMNS)).passes(code);
    job.under(output(TABLE, Orders.COLUMNS, "mayOmit: [amount]"))
        .rejects(code, MISSING_OUTPUT_FIELD);
    job.under(output(TABLE, "amount double!")).rejects(code, OUTPUT_FIELD_NULLABILITY_MISMATCH);
    job.under(output("jdbc:h2:mem:shop/gone", "id long"))
        .rejects(running("INSERT INTO gone VALUES (?)"), UNVERIFIABLE_WRITE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE FROM orders WHERE country = 'secret'",
        "MERGE INTO orders KEY (id) VALUES (?)",
        "INSERT INTO orders VALUES ('(') ON CONFLICT (id) DO UPDATE SET country = (')')",
        "INSERT INTO orders VALUES ((SELECT max(id) FROM secret))",
        "INSERT INTO orders VALUES (?) ON DUPLICATE KEY UPDATE country = ('secret')",
        "INSERT INTO orders VALUES (?); DROP TABLE orders"
      })
  void anyOtherStatementIsRefusedAndNotShown(String statement) {
    job.under(output(TABLE, ""));

    assertThat(job.rejects(running(statement), UNVERIFIABLE_WRITE))
        .hasMessageContaining("not a plain INSERT")
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO orders (id, country) VALUES (CAST(? AS DECIMAL(9, 0)), UPPER(':-)'))",
        "insert into orders (id) values (?) on conflict (id) do nothing"
      })
  void anInsertMayCallFunctionsOrSkipItsRow(String statement) {
    job.with("checkOnly")
        .under(output(TABLE, "id long", "saveMode: append"))
        .passes(running(statement));
  }

  @Test
  void aStatementWithoutASetterIsNotWhatBeamRuns() {
    job.under(output("jdbc:h2:mem:shop/other", ""))
        .rejects(
            writing(
                write -> write.withTable("orders").withStatement("INSERT INTO other VALUES (?)")),
            OUTPUT_LOCATION_MISMATCH,
            MISSING_OUTPUT);
  }

  @Test
  void aConnectionThatRunsOtherSqlIsRefused() {
    job.under(output(TABLE, "", "optional: true"));

    assertThat(
            job.rejects(
                writing(
                    write ->
                        write
                            .withTable("orders")
                            .withDataSourceConfiguration(
                                SHOP.withConnectionInitSqls(List.of("SET @a = 1")))),
                UNVERIFIABLE_WRITE))
        .hasMessageContaining("withConnectionInitSqls");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT * FROM orders WHERE country = 'secret'|INPUT_FIELD_TYPE_MISMATCH",
        "select id from orders order by id|",
        "SELECT a.id FROM orders a JOIN orders b ON a.id = b.id|UNVERIFIABLE_WRITE",
        "SELECT * FROM orders WHERE id IN (SELECT id FROM orders)|UNVERIFIABLE_WRITE"
      })
  void aQueryOfOneTableIsAReadOfIt(String query, ViolationType finding) {
    Consumer<Pipeline> code =
        p ->
            p.apply(JdbcIO.readRows().withDataSourceConfiguration(SHOP).withQuery(query))
                .apply(ToString.elements())
                .apply(TextIO.write().to(job.out() + "/part"));
    job.with("checkOnly", "rejectUndeclaredInputs", "rejectOpaqueInputs")
        .under(input(TABLE, "ID string"), output("$OUT", ""));

    if (finding == null) {
      job.passes(code);
    } else {
      job.rejects(code, finding);
    }
    assertThat(job.events().toString()).doesNotContain("secret", "hunter2");
  }
}
