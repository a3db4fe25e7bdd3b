package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.beam.internal.dataset.JdbcStatements;
import com.invaract.beam.internal.dataset.JdbcStatements.TableStatement;
import com.invaract.beam.internal.dataset.TableDatasets;
import com.invaract.beam.internal.dataset.Topics;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The transforms that Python has expanded in Java. Of a client's settings, only names are read. */
final class ExternalIos {
  private static final String TRANSFORM = "beam:transform:org.apache.beam:";

  private ExternalIos() {}

  static StepRole roleOf(PortableTransform transform) {
    String urn = transform.config().path("urn").asText();
    JsonNode config = transform.config().path("configuration");
    return switch (urn) {
      case TRANSFORM + "kafka_read_with_metadata:v1",
          TRANSFORM + "kafka_read_without_metadata:v1" ->
          readKafka(config);
      case TRANSFORM + "kafka_write:v1" -> writeKafka(config);
      case TRANSFORM + "schemaio_jdbc_read:v1" -> readJdbc(transform, config);
      case TRANSFORM + "schemaio_jdbc_write:v1" -> writeJdbc(transform, config);
      case "beam:transform:managed:v1" -> ManagedIos.ofManaged(transform, config);
      default -> ManagedIos.of(transform, urn, config);
    };
  }

  private static StepRole readKafka(JsonNode read) {
    Optional<String> servers = servers(read.path("consumer_config"));
    List<String> topics = PortableTransform.texts(read.path("topics"));
    return servers.isEmpty() || topics.isEmpty()
        ? new StepRole.OpaqueSource()
        : new StepRole.Source(
            topics.stream().map(topic -> Topics.kafka(servers.get(), topic, false)).toList(),
            keyAndValue(read, "_deserializer"));
  }

  private static StepRole writeKafka(JsonNode write) {
    Optional<String> servers = servers(write.path("producer_config"));
    Optional<String> topic = PortableTransform.text(write.path("topic"));
    return servers.isEmpty() || topic.isEmpty()
        ? StepRole.UnverifiableSink.computed()
        : new StepRole.Sink(
            Destination.topic(
                Topics.kafka(servers.get(), topic.get(), false),
                keyAndValue(write, "_serializer")));
  }

  private static Optional<String> servers(JsonNode client) {
    return PortableTransform.text(client.path("bootstrap.servers"));
  }

  /** As on Spark, a key or a value is text or bytes. */
  private static List<Member> keyAndValue(JsonNode config, String codec) {
    String text = "org.apache.kafka.common.serialization.String";
    return Stream.of("key", "value")
        .map(
            name ->
                new Member(
                    name,
                    config.path(name + codec).asText().startsWith(text)
                        ? Types.STRING
                        : Types.BINARY,
                    true))
        .toList();
  }

  /** Only a read of all columns shows those of the table. */
  private static StepRole readJdbc(PortableTransform transform, JsonNode read) {
    Optional<String> query = PortableTransform.text(read.path("config").path("read_query"));
    return (query.isPresent() ? query.flatMap(JdbcStatements::select) : wholeTable(read))
        .<StepRole>map(
            select ->
                new StepRole.Source(
                    table(read, select),
                    select.columns().isEmpty() ? transform.outputColumns() : null))
        .orElseGet(StepRole.OpaqueSource::new);
  }

  private static StepRole writeJdbc(PortableTransform transform, JsonNode write) {
    if (!write.path("config").path("connection_init_sqls").isEmpty()) {
      return new StepRole.UnverifiableSink(
          "runs other SQL on each connection, which may change data or select another schema",
          "Take out connection_init_sqls, and set what it sets in jdbc_url.",
          null);
    }
    Optional<String> sql = PortableTransform.text(write.path("config").path("write_statement"));
    Optional<TableStatement> insert =
        sql.isPresent() ? sql.flatMap(JdbcStatements::insert) : wholeTable(write);
    if (insert.isEmpty()) {
      return new StepRole.UnverifiableSink(
          "runs a statement that is no plain INSERT INTO ... VALUES",
          "Give only table_name, or insert the rows into a table of their own and merge them in the database.",
          null);
    }
    // A statement may put any field in any column.
    List<Member> columns = sql.isPresent() ? null : transform.inputColumns();
    return new StepRole.Sink(
        Destination.of(table(write, insert.get()), columns, SaveMode.APPEND, null));
  }

  private static Optional<TableStatement> wholeTable(JsonNode io) {
    return PortableTransform.text(io.path("location"))
        .filter(JdbcStatements::isTableName)
        .map(table -> new TableStatement(table, List.of()));
  }

  private static DatasetRef table(JsonNode io, TableStatement statement) {
    JsonNode database = io.path("config");
    return TableDatasets.jdbc(
        database.required("jdbc_url").asText(),
        database.path("username").textValue(),
        database.path("connection_properties").asText(""),
        statement.table());
  }
}
