package com.invaract.sparkadapter.internal.dataset;

import com.invaract.contract.DataType.Member;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.shim.StreamShim;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** Tells what the leaves of a plan read. */
public final class Relations {
  private static final String METADATA_COLUMN = "__metadata_col";

  private Relations() {}

  /** One read for each path or topic; empty for a node that is no relation. */
  public static Optional<List<Read>> reads(LogicalPlan leaf, DatasetResolver datasets) {
    if (!(leaf instanceof LogicalRelation v1)) {
      return describe(leaf, datasets);
    }
    List<Read> known = datasets.knownReads().get(v1.relation());
    if (known == null) {
      known = List.copyOf(describe(leaf, datasets).orElseThrow());
      datasets.knownReads().put(v1.relation(), known);
    }
    return Optional.of(known);
  }

  private static Optional<List<Read>> describe(LogicalPlan leaf, DatasetResolver datasets) {
    return datasets(leaf, datasets)
        .map(
            found -> {
              List<Member> stored = storedSchema(leaf, datasets);
              List<Member> schema = withoutSystemColumns(stored, leaf, datasets);
              List<Read> reads = new ArrayList<>(found.size());
              for (DatasetRef dataset : found) {
                reads.add(new Read(dataset, schema, stored));
              }
              return reads;
            });
  }

  /** As {@link #reads}, without the columns. */
  public static Optional<List<DatasetRef>> datasets(LogicalPlan leaf, DatasetResolver datasets) {
    if (leaf instanceof LogicalRelation relation) {
      List<DatasetRef> found = ofV1(relation, datasets);
      // A read may add options to those of its table.
      return Optional.of(
          relation.relation() instanceof HadoopFsRelation files
              ? CsvDialects.ofSources(found, () -> Options.of(files.options()))
              : found);
    }
    if (leaf instanceof HiveTableRelation hive) {
      return Optional.of(List.of(datasets.of(hive.tableMeta())));
    }
    if (leaf instanceof DataSourceV2Relation relation) {
      return Optional.of(datasets.of(TableHandle.of(relation)));
    }
    DataSource source = StreamShim.source(leaf).orElse(null);
    if (source != null) {
      return Optional.of(ofStream(source, datasets));
    }
    if (leaf instanceof StreamingRelationV2 stream) {
      return Optional.of(
          datasets.of(
              new TableHandle(
                  stream.table(),
                  Scala.orNull(stream.catalog()),
                  Scala.orNull(stream.identifier()),
                  Options.of(stream.extraOptions()))));
    }
    return Optional.empty();
  }

  /** A relation's columns, less those that Spark, its format or a change feed adds to its rows. */
  public static List<Member> schema(LogicalPlan relation, DatasetResolver datasets) {
    return withoutSystemColumns(storedSchema(relation, datasets), relation, datasets);
  }

  private static List<Member> withoutSystemColumns(
      List<Member> columns, LogicalPlan relation, DatasetResolver datasets) {
    List<String> system =
        datasets.connectors().firstList(each -> List.copyOf(each.systemColumns(relation)));
    return system.isEmpty()
        ? columns
        : columns.stream().filter(column -> !system.contains(column.name())).toList();
  }

  private static List<Member> storedSchema(LogicalPlan relation, DatasetResolver datasets) {
    List<String> feed =
        datasets.connectors().firstList(each -> List.copyOf(each.feedColumns(relation)));
    List<Attribute> columns = Scala.list(relation.output());
    columns.removeIf(
        column -> column.metadata().contains(METADATA_COLUMN) || feed.contains(column.name()));
    return List.copyOf(SparkTypes.members(columns));
  }

  private static List<DatasetRef> ofV1(LogicalRelation relation, DatasetResolver datasets) {
    if (relation.catalogTable().isDefined()) {
      return List.of(datasets.of(relation.catalogTable().get()));
    }
    List<DatasetRef> known =
        datasets.connectors().firstList(connector -> connector.relation(relation, datasets));
    if (!known.isEmpty()) {
      return known;
    }
    if (relation.relation() instanceof HadoopFsRelation files) {
      return datasets.ofFiles(files.location(), SourceFormats.of(files.fileFormat()));
    }
    return List.of(
        DatasetRef.of(new Address.Unnamed(relation.relation().getClass().getSimpleName()), null));
  }

  private static List<DatasetRef> ofStream(DataSource source, DatasetResolver datasets) {
    if (source.catalogTable().isDefined()) {
      return List.of(
          CsvDialects.ofSource(
              datasets.of(source.catalogTable().get()), () -> Options.of(source.options())));
    }
    return datasets.ofSource(
        SourceFormats.named(source.className(), datasets.conf()), Options.of(source.options()));
  }
}
