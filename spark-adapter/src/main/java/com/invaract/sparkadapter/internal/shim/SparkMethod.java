package com.invaract.sparkadapter.internal.shim;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each method whose class or signature differs between the Sparks that one jar serves, or between
 * their connectors. A test looks them all up on each Spark.
 */
@SuppressWarnings("ImmutableEnumChecker") // A method is looked up at its first call.
public enum SparkMethod {
  // CatalogManager is an interface since Spark 4.2.
  CATALOG("connector.catalog.CatalogManager", "catalog", "name"),
  CURRENT_CATALOG("connector.catalog.CatalogManager", "currentCatalog"),
  CURRENT_NAMESPACE("connector.catalog.CatalogManager", "currentNamespace"),
  HAS_CATALOG("connector.catalog.CatalogManager", "isCatalogRegistered", "name"),
  V2_SESSION_CATALOG("connector.catalog.CatalogManager", "v2SessionCatalog"),

  LOAD_TABLE("connector.catalog.CatalogV2Util$", "loadTable", "catalog", "ident"),
  WITH_LOCATION("catalyst.catalog.CatalogTable", "withNewStorage", "locationUri"),
  SESSION_OF("execution.QueryExecution", "sparkSession"),
  USE_CACHED_DATA("execution.CacheManager", "useCachedData", "plan"),
  UNESCAPE("catalyst.parser.ParserUtils$", "unescapeSQLString", "b|text"),
  NEW_TABLE_SPEC(
      "catalyst.plans.logical.TableSpec$",
      "apply",
      "properties",
      "provider",
      "options",
      "location",
      "external"),
  COPY_INSERT(
      "catalyst.plans.logical.InsertIntoStatement", "copy", "table", "userSpecifiedCols", "query"),

  NEW_INSERT(
      "catalyst.plans.logical.InsertIntoStatement$",
      "apply",
      "table",
      "partitionSpec",
      "query",
      "overwrite",
      "ifPartitionNotExists",
      "byName"),
  OVERWRITE_BY_NAME(
      "catalyst.plans.logical.OverwriteByExpression$",
      "byName",
      "table",
      "df",
      "deleteExpr",
      "writeOptions"),
  SET_SCHEMA("catalyst.catalog.SessionCatalog", "alterTableSchema", "identifier", "newSchema"),

  // Spark 4.1 moved the streaming classes.
  COPY_SOURCE("execution.datasources.DataSource", "copy", "options"),
  COPY_STREAM(
      "catalyst.streaming.WriteToStream",
      "copy",
      "resolvedCheckpointLocation",
      "sink",
      "deleteCheckpointOnStop",
      "inputQuery",
      "catalogAndIdent",
      "catalogTable"),
  STREAM_SOURCE(
      "execution.streaming.StreamingRelation execution.streaming.runtime.StreamingRelation",
      "dataSource"),
  STREAM_SINK(
      "execution.streaming.StreamExecution execution.streaming.runtime.StreamExecution", "sink"),
  NEW_MEMORY_STREAM(
      "execution.streaming.MemoryStream$ execution.streaming.runtime.MemoryStream$",
      "apply",
      "evidence.*|encoder",
      "sqlContext"),
  MEMORY_STREAM_ROWS(
      "execution.streaming.MemoryStream execution.streaming.runtime.MemoryStream", "toDS"),

  DELTA_UPDATE("delta.DeltaLog", "update"),
  DELTA_WIDENS("delta.TypeWidening$", "isEnabled", "protocol", "metadata"),
  DELTA_COMMITTED_VERSION("delta.CommittedTransaction", "committedVersion");

  private static final String SQL = "org.apache.spark.sql.";

  private final String owners;
  private final String method;
  private final List<String> parameters;
  private volatile @Nullable Class<?> owner;

  /** By the receiver's class, since a connector may be in a loader that this class can't see. */
  private final ClassValue<ScalaMethod> found =
      new ClassValue<>() {
        @Override
        protected ScalaMethod computeValue(Class<?> type) {
          return new ScalaMethod(type, method, parameters);
        }
      };

  /** The owner has one of these names, which follow {@link #SQL} and are parted by spaces. */
  SparkMethod(String owners, String method, String... parameters) {
    this.owners = owners;
    this.method = method;
    this.parameters = List.of(parameters);
  }

  public <T> T on(Object receiver, Class<T> result, Object... arguments) {
    return result.cast(requireNonNull(findIn(receiver.getClass()).invoke(receiver, arguments)));
  }

  /** For a method that returns nothing. */
  public void run(Object receiver, Object... arguments) {
    findIn(receiver.getClass()).invoke(receiver, arguments);
  }

  /** For a method of a Scala {@code object}. */
  public <T> T call(Class<T> result, Object... arguments) {
    return on(SparkReflection.singleton(owner()), result, arguments);
  }

  Class<?> owner() {
    Class<?> type = owner;
    if (type == null) {
      type =
          SparkReflection.load(
              Stream.of(owners.split(" ", -1)).map(name -> SQL + name).toArray(String[]::new));
      owner = type;
    }
    return type;
  }

  ScalaMethod findIn(Class<?> type) {
    return found.get(type);
  }
}
