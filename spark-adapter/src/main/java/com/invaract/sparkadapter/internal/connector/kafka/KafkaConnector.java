package com.invaract.sparkadapter.internal.connector.kafka;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.shim.StreamOptions;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.StreamWrites;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Locations;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Expand;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.UnaryNode;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Kafka as a source and a sink. Its classes show nothing but options, so none is linked against.
 */
public final class KafkaConnector implements Connector {
  private static final String FORMAT = "kafka";
  private static final String PACKAGE = "org.apache.spark.sql.kafka010.";
  private static final Pattern ASSIGNED_TOPIC = Pattern.compile("\"([^\"]+)\"\\s*:");

  @Override
  public List<Address> addresses(String format, Options options) {
    if (!format.equals(FORMAT)) {
      return List.of();
    }
    List<String> servers = Locations.servers(options.get("kafka.bootstrap.servers").orElse(""));
    Optional<String> pattern = options.get("subscribePattern");
    if (pattern.isPresent()) {
      return List.of(new Address.Topic(servers, pattern.get().strip(), true));
    }
    Stream<String> topics =
        options
            .get("assign")
            .map(json -> ASSIGNED_TOPIC.matcher(json).results().map(topic -> topic.group(1)))
            .or(() -> options.get("subscribe").map(list -> Arrays.stream(list.split(","))))
            .orElseGet(() -> options.get("topic").stream());
    return topics
        .map(String::strip)
        .filter(topic -> !topic.isEmpty())
        .<Address>map(topic -> new Address.Topic(servers, topic, false))
        .toList();
  }

  @Override
  public List<DatasetRef> relation(LogicalRelation relation, DatasetResolver datasets) {
    BaseRelation source = relation.relation();
    return is(source, "KafkaRelation")
        ? datasets.ofSource(
            FORMAT, SparkReflection.options(source, source.getClass(), "sourceOptions"))
        : List.of();
  }

  @Override
  public List<DatasetRef> table(TableHandle handle, DatasetResolver datasets) {
    return is(handle.table(), "KafkaSourceProvider$KafkaTable")
        ? datasets.ofSource(FORMAT, handle.options())
        : List.of();
  }

  /** A writer takes its topic from one option or from a column, and ignores a reader's options. */
  @Override
  public Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof SaveIntoDataSourceCommand save
        && is(save.dataSource(), "KafkaSourceProvider")) {
      DatasetRef topic = target(Options.of(save.options()), save.query());
      return Optional.of(
          Change.write(command, topic, WritePayload.Rows.of(save.query()), SaveMode.APPEND)
              .withSaveMode(Change.mode(save.mode()))
              .partitionedBy(List.of()));
    }
    if (command instanceof WriteToStream start
        && (is(start.sink(), "KafkaSourceProvider$KafkaTable") || is(start.sink(), "KafkaSink"))) {
      // Kafka appends in every output mode.
      return Optional.of(
          StreamWrites.to(
                  start, target(StreamOptions.ofStartingStream(), start.inputQuery()), datasets)
              .withSaveMode(SaveMode.APPEND)
              .withScope(null)
              .partitionedBy(List.of()));
    }
    return Optional.empty();
  }

  private static DatasetRef target(Options options, LogicalPlan query) {
    List<String> servers = Locations.servers(options.get("kafka.bootstrap.servers").orElse(""));
    Optional<Address> topic =
        options
            .get("topic")
            .map(String::strip)
            .or(() -> constantTopic(query))
            .map(name -> new Address.Topic(servers, name, false));
    return DatasetRef.of(
        topic.orElse(new Address.Unnamed("the Kafka topics that its rows name")), FORMAT);
  }

  /** Follows the {@code topic} column down to a literal, through steps that leave it as it is. */
  private static Optional<String> constantTopic(LogicalPlan query) {
    Expression value =
        Scala.list(query.output()).stream()
            .filter(column -> column.name().equals("topic"))
            .findFirst()
            .orElse(null);
    LogicalPlan step = query;
    // A rollup's Expand gives a column other values under the same id.
    while (value instanceof Attribute column
        && step instanceof UnaryNode
        && !(step instanceof Expand)) {
      for (Expression made : Scala.list(step.expressions())) {
        if (made instanceof Alias alias && alias.exprId().equals(column.exprId())) {
          value = alias.child();
        }
      }
      while (value instanceof Cast cast && cast.dataType().equals(cast.child().dataType())) {
        value = cast.child();
      }
      step = step.children().head();
    }
    return value instanceof Literal name && name.value() instanceof UTF8String text
        ? Optional.of(text.toString())
        : Optional.empty();
  }

  private static boolean is(Object source, String className) {
    return source.getClass().getName().equals(PACKAGE + className);
  }
}
