package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.beam.internal.dataset.JdbcStatements;
import com.invaract.beam.internal.dataset.JdbcStatements.TableStatement;
import com.invaract.beam.internal.dataset.TableDatasets;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.SaveMode;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;

/**
 * JDBC, as Python configures Java's IO.
 *
 * @param location the table, unless a query or a statement names it
 * @param initSqlKey the key of the statements that run on each connection
 */
record ExternalJdbc(JsonNode location, JsonNode config, String initSqlKey) {
  static ExternalJdbc ofSchemaIo(JsonNode io) {
    return new ExternalJdbc(io.path("location"), io.path("config"), "connection_init_sqls");
  }

  static ExternalJdbc ofManaged(JsonNode config) {
    return new ExternalJdbc(config.path("location"), config, "connection_init_sql");
  }

  /** Only a read of all columns shows those of the table. */
  StepRole read(PortableTransform transform) {
    Optional<String> query = PortableTransform.text(config.path("read_query"));
    return (query.isPresent() ? query.flatMap(JdbcStatements::select) : wholeTable())
        .<StepRole>map(
            select ->
                new StepRole.Source(
                    dataset(select), select.columns().isEmpty() ? transform.outputColumns() : null))
        .orElseGet(StepRole.OpaqueSource::new);
  }

  StepRole write(PortableTransform transform) {
    if (!config.path(initSqlKey).isEmpty()) {
      return new StepRole.UnverifiableSink(
          "runs other SQL on each connection, which may change data or select another schema",
          "Take out " + initSqlKey + ", and set what it sets in jdbc_url.",
          null);
    }
    Optional<String> sql = PortableTransform.text(config.path("write_statement"));
    Optional<TableStatement> insert =
        sql.isPresent() ? sql.flatMap(JdbcStatements::insert) : wholeTable();
    if (insert.isEmpty()) {
      return new StepRole.UnverifiableSink(
          "runs a statement that is not a plain INSERT INTO ... VALUES",
          "Give only the table's name, or insert the rows into a table of their own and merge them in the database.",
          null);
    }
    // A statement may put any field in any column.
    List<Member> columns = sql.isPresent() ? null : transform.inputColumns();
    return new StepRole.Sink(Destination.of(dataset(insert.get()), columns, SaveMode.APPEND, null));
  }

  private Optional<TableStatement> wholeTable() {
    return PortableTransform.text(location)
        .filter(JdbcStatements::isTableName)
        .map(table -> new TableStatement(table, List.of()));
  }

  private DatasetRef dataset(TableStatement statement) {
    return TableDatasets.jdbc(
        config.required("jdbc_url").asText(),
        config.path("username").textValue(),
        config.path("connection_properties").asText(""),
        statement.table());
  }
}
