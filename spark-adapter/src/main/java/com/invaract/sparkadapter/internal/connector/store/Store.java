package com.invaract.sparkadapter.internal.connector.store;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The warehouses and stores whose datasets are named from a reader's or a writer's options. */
enum Store {
  BIGQUERY(WarehouseNames::bigQuery, "com.google.cloud.spark.bigquery.", ""),
  SNOWFLAKE(
      WarehouseNames::snowflake,
      "net.snowflake.spark.snowflake.",
      "preactions postactions columnmap"),
  REDSHIFT(
      WarehouseNames::redshift,
      "io.github.spark_redshift_community.spark.redshift. com.databricks.spark.redshift.",
      "preactions postactions"),
  MONGODB(ClusterNames::mongoDb, "com.mongodb.spark.", ""),
  CASSANDRA(
      ClusterNames::cassandra, "com.datastax.spark.connector. org.apache.spark.sql.cassandra.", ""),
  ELASTICSEARCH(
      ClusterNames::elasticsearch,
      "org.elasticsearch.spark.",
      "es.update.script es.update.script.inline es.update.script.file es.update.script.stored"
          + " es.mapping.include");

  /** Some stores have other options for reading than for writing. */
  enum Access {
    READ,
    WRITE
  }

  private interface Naming {
    List<DatasetRef> datasets(Options options, Access access);
  }

  @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
  private final Naming naming;

  private final String packages;
  private final String uncheckableOptions;

  /**
   * @param packages those of the connector's classes
   * @param uncheckableOptions those that run other statements, or change the rows on their way
   */
  Store(Naming naming, String packages, String uncheckableOptions) {
    this.naming = naming;
    this.packages = packages;
    this.uncheckableOptions = uncheckableOptions;
  }

  static Optional<Store> ofFormat(String format) {
    return Optional.ofNullable(BY_FORMAT.get(format));
  }

  /** The store whose connector has made this provider, table, relation or sink. */
  static Optional<Store> thatMade(Object instance) {
    return BY_CLASS.get(instance.getClass());
  }

  private static final Map<String, Store> BY_FORMAT =
      Stream.of(values()).collect(Collectors.toMap(Store::format, store -> store));

  private static final ClassValue<Optional<Store>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Optional<Store> computeValue(Class<?> type) {
          return Stream.of(values())
              .filter(store -> words(store.packages).anyMatch(type.getName()::startsWith))
              .findFirst();
        }
      };

  String format() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** One that has no name when the options give a query or a pattern, whose text is not kept. */
  List<DatasetRef> datasets(Options options, Access access) {
    List<DatasetRef> named = naming.datasets(options, access);
    return named.isEmpty() ? List.of(unnamed()) : named;
  }

  DatasetRef unnamed() {
    return DatasetRef.of(new Address.Unnamed("a query or pattern of " + format()), format());
  }

  /** The first option that makes a write do more than store its rows. */
  Optional<String> uncheckableOption(Options given) {
    Options options = this == ELASTICSEARCH ? ClusterNames.elasticsearchSettings(given) : given;
    if (options.is("es.write.operation", "delete")) {
      return Optional.of("es.write.operation");
    }
    // A field that is left out of the document may still be stored as its id.
    if (options
        .get("es.mapping.exclude")
        .filter(fields -> !fields.isBlank() && !options.is("es.mapping.id", fields.strip()))
        .isPresent()) {
      return Optional.of("es.mapping.exclude");
    }
    // Its text is put at the end of a COPY statement.
    if (options
        .get("extracopyoptions")
        .filter(text -> text.strip().replaceFirst(";$", "").contains(";"))
        .isPresent()) {
      return Optional.of("extracopyoptions");
    }
    return words(uncheckableOptions)
        .filter(key -> !options.get(key).orElse("").replace(";", "").isBlank())
        .findFirst();
  }

  private static Stream<String> words(String text) {
    return Stream.of(text.split(" ")).filter(word -> !word.isEmpty());
  }
}
