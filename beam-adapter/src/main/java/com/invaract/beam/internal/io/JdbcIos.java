package com.invaract.beam.internal.io;

import static java.util.Objects.requireNonNullElse;

import com.invaract.beam.internal.dataset.JdbcStatements;
import com.invaract.beam.internal.dataset.JdbcStatements.TableStatement;
import com.invaract.beam.internal.dataset.TableDatasets;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.TableFills.OmittedField;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code JdbcIO}. A table is named by the safe parts of its URL, as on Spark. */
final class JdbcIos {
  private JdbcIos() {}

  static StepRole readTable(AppliedIo io) {
    return source(
        io,
        io.call("getTable")
            .text()
            .filter(JdbcStatements::isTableName)
            .map(table -> new TableStatement(table, List.of())));
  }

  static StepRole readQuery(AppliedIo io) {
    return source(io, io.call("getQuery").text().flatMap(JdbcStatements::select));
  }

  static StepRole write(AppliedIo io) {
    // Without a setter, Beam ignores the statement and writes to the table.
    Reflected sql =
        io.call("getPreparedStatementSetter").isSet()
            ? io.call("getStatement")
            : Reflected.of(null);
    Optional<Reflected> database = configuration(io);
    if (database.isEmpty() || sql.isDeferred()) {
      return new StepRole.UnverifiableSink(
          "does not state its database and table before the pipeline runs",
          "Use withDataSourceConfiguration with a fixed URL, and withTable or a fixed statement.",
          null);
    }
    if (!database.get().call("getConnectionInitSqls").provided().elements().isEmpty()) {
      return new StepRole.UnverifiableSink(
          "runs other SQL on each connection, which may change data or select another schema",
          "Take out withConnectionInitSqls, and set what it sets in the URL.",
          null);
    }
    Optional<TableStatement> insert =
        sql.isSet()
            ? sql.text().flatMap(JdbcStatements::insert)
            : io.call("getTable")
                .text()
                .filter(JdbcStatements::isTableName)
                .map(table -> new TableStatement(table, List.of()));
    if (insert.isEmpty()) {
      return new StepRole.UnverifiableSink(
          "runs a statement that is not a plain INSERT INTO ... VALUES",
          "Use withTable, or insert the rows into a table of their own and merge them in the database.",
          null);
    }
    DatasetRef table = dataset(database.get(), insert.get().table());
    Optional<List<Member>> columns =
        JdbcColumns.of(io.call("getDataSourceProviderFn"), insert.get().table());
    return new StepRole.Sink(
        sql.isSet()
            ? byStatement(table, columns, insert.get().columns())
            : byRows(io, table, columns));
  }

  /** Beam writes each field to the column of its name, and refuses a field that has no column. */
  private static Destination byRows(
      AppliedIo io, DatasetRef table, Optional<List<Member>> columns) {
    List<Member> fields = io.inputColumns();
    return fields == null || columns.isEmpty()
        ? Destination.of(table, fields, SaveMode.APPEND, null)
        : Destination.intoTable(
            table,
            spelledAs(columns.get(), fields.stream().map(Member::name).toList()),
            fields,
            null);
  }

  private static Destination byStatement(
      DatasetRef table, Optional<List<Member>> known, List<String> listed) {
    List<Member> columns = known.map(all -> spelledAs(all, listed)).orElse(null);
    return Destination.of(table, columns, SaveMode.APPEND, null)
        .omitting(
            requireNonNullElse(columns, List.<Member>of()).stream()
                .filter(c -> c.nullable() && !listed.isEmpty() && !listed.contains(c.name()))
                .map(column -> new OmittedField(column.name(), true))
                .toList());
  }

  /** A database that folds names to one case takes any spelling, so the pipeline's is used. */
  private static List<Member> spelledAs(List<Member> columns, List<String> names) {
    Map<String, String> spellings = CaseSensitivity.IGNORE_CASE.index(names, name -> name);
    return columns.stream()
        .map(
            column ->
                new Member(
                    spellings.getOrDefault(
                        CaseSensitivity.IGNORE_CASE.key(column.name()), column.name()),
                    column.type(),
                    column.nullable()))
        .toList();
  }

  /** Only {@code SELECT *} into Beam's rows shows the table's columns. */
  private static StepRole source(AppliedIo io, Optional<TableStatement> select) {
    Optional<Reflected> database = configuration(io);
    if (select.isEmpty() || database.isEmpty()) {
      return new StepRole.OpaqueSource();
    }
    boolean showsColumns =
        select.get().columns().isEmpty()
            && (io.transform().is("io.jdbc.JdbcIO$ReadRows")
                || (io.transform().is("io.jdbc.JdbcIO$ReadWithPartitions")
                    && io.call("getUseBeamSchema").isTrue()));
    return new StepRole.Source(
        dataset(database.get(), select.get().table()), showsColumns ? io.outputColumns() : null);
  }

  /** Empty if the user's own code makes the connections, or the URL comes later. */
  private static Optional<Reflected> configuration(AppliedIo io) {
    Reflected provider = io.call("getDataSourceProviderFn");
    if (provider.is("io.jdbc.JdbcIO$PoolableDataSourceProvider")) {
      provider = provider.field("config");
    }
    return provider.is("io.jdbc.JdbcIO$DataSourceProviderFromDataSourceConfiguration")
        ? Optional.of(provider.field("config"))
            .filter(config -> config.call("getUrl").text().isPresent())
            .filter(config -> !config.call("getConnectionProperties").isDeferred())
            .filter(config -> !config.call("getConnectionInitSqls").isDeferred())
        : Optional.empty();
  }

  private static DatasetRef dataset(Reflected database, String table) {
    return TableDatasets.jdbc(
        database.call("getUrl").text().orElseThrow(),
        database.call("getUsername").text().orElse(null),
        database.call("getConnectionProperties").text().orElse(""),
        table);
  }
}
