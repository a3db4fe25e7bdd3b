package com.invaract.sparkadapter.internal.sqlcheck;

import static java.util.Objects.requireNonNull;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.StandInCatalog;
import com.invaract.sparkadapter.internal.shim.Catalogs;
import com.invaract.sparkadapter.internal.standin.StandInTable;
import com.invaract.sparkadapter.internal.standin.StandIns;
import com.invaract.sparkadapter.internal.standin.TableName;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Formats;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * Stands for every catalog of a checked job. It has the contract's datasets, and what the SQL has
 * created so far.
 */
public final class ContractCatalog implements TableCatalog, FunctionCatalog, StandInCatalog {
  /** Replaces {@code spark_catalog}, under which Spark would reach a metastore and files. */
  private static final String IN_PLACE_OF_SPARKS = "invaract";

  private String name = "";
  private @Nullable DeclaredTables declared;
  private StandIns created = new StandIns();

  public ContractCatalog() {}

  /** Call it before the session's first statement. */
  static void install(SparkSession session, DeclaredTables declared, StandIns created) {
    Set<String> names = new TreeSet<>(declared.catalogs());
    names.addAll(List.of(IN_PLACE_OF_SPARKS, DatasetResolver.SESSION_CATALOG));
    names.forEach(
        name -> session.conf().set("spark.sql.catalog." + name, ContractCatalog.class.getName()));
    session.conf().set("spark.sql.defaultCatalog", IN_PLACE_OF_SPARKS);
    session.conf().set("spark.sql.runSQLOnFiles", "false");
    for (String name : names) {
      ContractCatalog catalog = (ContractCatalog) Catalogs.of(session).catalog(name);
      catalog.declared = declared;
      catalog.created = created;
    }
  }

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    this.name = name.equals(DatasetResolver.SESSION_CATALOG) ? IN_PLACE_OF_SPARKS : name;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String[] defaultNamespace() {
    return new String[] {"default"};
  }

  @Override
  public DatasetRef dataset(Identifier table, @Nullable TableSpecBase spec) {
    List<String> parts = new TableName(this, table).parts();
    Optional<StandInTable> known = created.table(parts);
    if (spec == null && known.isPresent()) {
      return known.get().dataset();
    }
    if (name.equals(IN_PLACE_OF_SPARKS)) {
      // A catalog that the contract doesn't name reads as the first part of a namespace.
      parts.remove(0);
      parts.addAll(0, parts.size() > 2 ? List.of() : List.of(DatasetResolver.SESSION_CATALOG));
    }
    Optional<TableSpecBase> given = Optional.ofNullable(spec);
    return requireNonNull(declared)
        .dataset(
            parts,
            given
                .flatMap(
                    s ->
                        Scala.optional(s.provider())
                            .or(
                                () ->
                                    Scala.optional(s.serde())
                                        .flatMap(serde -> Scala.optional(serde.storedAs()))))
                .map(Formats::canonical)
                .orElse(null),
            given.flatMap(s -> Scala.optional(s.location())).orElse(null));
  }

  @Override
  public Table loadTable(Identifier table) throws NoSuchTableException {
    List<String> parts = new TableName(this, table).parts();
    boolean isView =
        created.view(parts).isPresent()
            || (created.view(List.of(table.name())).isPresent()
                && Arrays.equals(
                    table.namespace(),
                    Catalogs.of(requireNonNull(declared).datasets().session()).currentNamespace()));
    return created
        .table(parts)
        .or(() -> requireNonNull(declared).table(dataset(table, null)))
        .filter(found -> !isView)
        .orElseThrow(() -> new NoSuchTableException(Scala.seq(parts)));
  }

  @Override
  public Table loadTable(Identifier table, String version) throws NoSuchTableException {
    return loadTable(table);
  }

  @Override
  public Table loadTable(Identifier table, long timestamp) throws NoSuchTableException {
    return loadTable(table);
  }

  @Override
  public UnboundFunction loadFunction(Identifier function) throws NoSuchFunctionException {
    throw new NoSuchFunctionException(function);
  }

  @Override
  public Identifier[] listTables(String[] namespace) {
    throw onlyAnalyzes();
  }

  @Override
  public Identifier[] listFunctions(String[] namespace) {
    throw onlyAnalyzes();
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 leaves it abstract.
  public Table createTable(
      Identifier table, StructType schema, Transform[] partitions, Map<String, String> properties) {
    throw onlyAnalyzes();
  }

  @Override
  public Table alterTable(Identifier table, TableChange... changes) {
    throw onlyAnalyzes();
  }

  @Override
  public boolean dropTable(Identifier table) {
    throw onlyAnalyzes();
  }

  @Override
  public void renameTable(Identifier from, Identifier to) {
    throw onlyAnalyzes();
  }

  private static UnsupportedOperationException onlyAnalyzes() {
    return new UnsupportedOperationException(
        "a check analyzes statements, and runs none on a catalog");
  }
}
