package com.invaract.sparkadapter.internal.dataset;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.WeakIdentityMap;
import com.invaract.sparkadapter.internal.shim.Catalogs;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Formats;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.dataset.Read;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.CatalogUtils;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Names tables and sources as one session sees them. */
public final class DatasetResolver {
  public static final String SESSION_CATALOG = "spark_catalog";

  private static final String CATALOG_SETTINGS = "spark.sql.catalog.";

  private final SparkSession session;
  private final Connectors connectors;
  private final HadoopPaths storage;
  private final WeakIdentityMap<List<Read>> knownReads = new WeakIdentityMap<>();
  private volatile @Nullable Metastore metastore;

  public DatasetResolver(SparkSession session, Connectors connectors) {
    this.connectors = connectors;
    this.session = session;
    this.storage = new HadoopPaths(session.sparkContext().hadoopConfiguration());
  }

  public SparkSession session() {
    return session;
  }

  public Connectors connectors() {
    return connectors;
  }

  public SQLConf conf() {
    return session.sessionState().conf();
  }

  public SessionCatalog catalog() {
    return session.sessionState().catalog();
  }

  public HadoopPaths storage() {
    return storage;
  }

  /** A cache of reads. Spark keeps one V1 relation for a table until the table changes. */
  WeakIdentityMap<List<Read>> knownReads() {
    return knownReads;
  }

  public Metastore metastore() {
    Metastore known = metastore;
    if (known == null) {
      known = Metastore.of(session);
      metastore = known;
    }
    return known;
  }

  /** A V1 table or view, which exists or is about to. */
  public DatasetRef of(CatalogTable table) {
    return of(table, Scala.optional(table.identifier().catalog()).orElse(SESSION_CATALOG));
  }

  /** Another catalog may hand Spark a V1 table too, which then keeps that catalog's name. */
  private DatasetRef of(CatalogTable table, String catalogName) {
    boolean inMetastore = catalogName.equalsIgnoreCase(SESSION_CATALOG);
    List<String> v2Name = inMetastore ? List.of() : PlanShim.nameOfV2View(table);
    if (!v2Name.isEmpty()) {
      String[] namespace = v2Name.subList(1, v2Name.size() - 1).toArray(String[]::new);
      return view(
          Catalogs.of(session()).catalog(catalogName),
          Identifier.of(namespace, table.identifier().table()));
    }
    TableIdentifier name =
        table.identifier().database().isDefined()
            ? table.identifier()
            : catalog().qualifyIdentifier(table.identifier());
    boolean isView = table.tableType().equals(CatalogTableType.VIEW());
    String format = isView ? null : SourceFormats.ofTable(table, conf());
    List<Address> addresses = new ArrayList<>(2);
    if (format != null) {
      Options options = Options.of(table.storage().properties());
      addresses.addAll(connectors.firstList(connector -> connector.addresses(format, options)));
      if (addresses.isEmpty() && (inMetastore || table.storage().locationUri().isDefined())) {
        addresses.add(storage.of(location(table)));
      }
    }
    String technology = "delta".equals(format) ? "delta" : metastore().technology();
    DatasetRef dataset =
        registered(
            addresses,
            format,
            new CatalogIdentity(
                technology,
                inMetastore ? SESSION_CATALOG : catalogName,
                inMetastore ? metastore().address() : serviceOf(catalogName),
                List.of(name.database().get()),
                name.table()));
    return CsvDialects.ofTable(dataset, table);
  }

  /** Where a table is stored, or will be. */
  public URI location(CatalogTable table) {
    Option<URI> given = table.storage().locationUri();
    return given.isDefined() ? given.get() : catalog().defaultTablePath(table.identifier());
  }

  /** Returns one dataset for each path or topic. */
  public List<DatasetRef> of(TableHandle handle) {
    List<DatasetRef> known = connectors.firstList(connector -> connector.table(handle, this));
    if (!known.isEmpty()) {
      return known;
    }
    Table table = handle.table();
    if (table instanceof V1Table v1) {
      CatalogPlugin from = handle.catalog();
      return List.of(from == null ? of(v1.v1Table()) : of(v1.v1Table(), from.name()));
    }
    if (table instanceof FileTable files) {
      return CsvDialects.ofSources(
          ofFiles(files.fileIndex(), Formats.canonical(files.formatName())), handle::options);
    }
    Options properties = Options.of(table.properties());
    String format = properties.get(TableCatalog.PROP_PROVIDER).map(Formats::canonical).orElse(null);
    List<Address> paths =
        paths(properties.get(TableCatalog.PROP_LOCATION).or(() -> handle.options().get("path")));
    CatalogPlugin catalog = handle.catalog();
    Identifier name = handle.name();
    if (catalog != null && name != null) {
      return List.of(
          registered(paths, format, identity(catalog.getClass().getName(), catalog, null, name)));
    }
    return List.of(
        DatasetRef.of(
            paths.isEmpty() ? new Address.Unnamed(table.getClass().getSimpleName()) : paths.get(0),
            format));
  }

  /** A table that a DataSource V2 statement is about to create. */
  public DatasetRef ofNew(CatalogPlugin catalog, Identifier name, TableSpecBase spec) {
    DatasetRef table =
        connectors
            .first(
                SourceConnector.class, connector -> connector.newTable(catalog, name, spec, this))
            .orElseGet(
                () -> {
                  String format =
                      Scala.optional(spec.provider()).map(Formats::canonical).orElse(null);
                  return catalog.name().equals(SESSION_CATALOG)
                      ? ofNewInMetastore(metastore().technology(), format, name, spec)
                      : registered(
                          paths(Scala.optional(spec.location())),
                          format,
                          identity(catalog.getClass().getName(), catalog, null, name));
                });
    return CsvDialects.ofSource(
        table,
        () -> spec instanceof TableSpec resolved ? Options.of(resolved.options()) : Options.NONE);
  }

  /** A table that is about to be entered in the session's own catalog. */
  public DatasetRef ofNewInMetastore(
      String technology, @Nullable String format, Identifier name, TableSpecBase spec) {
    URI location =
        spec.location().isDefined()
            ? CatalogUtils.stringToURI(spec.location().get())
            : catalog().defaultTablePath(inMetastore(name));
    return registered(
        List.of(storage.of(location)),
        format,
        new CatalogIdentity(
            technology,
            SESSION_CATALOG,
            metastore().address(),
            List.of(name.namespace()),
            name.name()));
  }

  /** What a source reads or writes, going by its options. */
  public List<DatasetRef> ofSource(String format, Options options) {
    List<Address> addresses =
        connectors.firstList(connector -> connector.addresses(format, options));
    if (addresses.isEmpty()) {
      addresses = paths(options.get("path"));
    }
    if (addresses.isEmpty()) {
      return List.of(DatasetRef.of(new Address.Unnamed("a " + format + " source"), format));
    }
    // Topics are separate datasets. Other addresses are spellings of one.
    return addresses.get(0) instanceof Address.Topic
        ? addresses.stream().map(topic -> DatasetRef.of(topic, format)).toList()
        : List.of(CsvDialects.ofSource(new DatasetRef(addresses, format, null), () -> options));
  }

  public List<DatasetRef> ofFiles(FileIndex files, String format) {
    List<DatasetRef> roots = new ArrayList<>();
    for (org.apache.hadoop.fs.Path root : Scala.list(files.rootPaths())) {
      roots.add(DatasetRef.of(storage.of(root.toUri()), format));
    }
    return roots;
  }

  public List<Address> paths(Optional<String> path) {
    return path.filter(text -> !text.isEmpty())
        .<List<Address>>map(text -> List.of(storage.of(text)))
        .orElse(List.of());
  }

  /** A setting of a DataSource V2 catalog. */
  public Optional<String> catalogSetting(CatalogPlugin catalog, String key) {
    return catalogSetting(catalog.name(), key);
  }

  /** All settings of a DataSource V2 catalog. */
  public Options catalogSettings(CatalogPlugin catalog) {
    String prefix = CATALOG_SETTINGS + catalog.name() + ".";
    Map<String, String> settings = new HashMap<>();
    Scala.map(conf().getAllConfs())
        .forEach(
            (key, value) -> {
              if (key.startsWith(prefix)) {
                settings.put(key.substring(prefix.length()), value);
              }
            });
    return Options.of(settings);
  }

  /** The address of the service behind a DataSource V2 catalog; null when it names none. */
  public @Nullable String serviceOf(String catalogName) {
    return catalogSetting(catalogName, "uri").map(Locations::service).orElse(null);
  }

  private Optional<String> catalogSetting(String catalogName, String key) {
    return Optional.of(conf().getConfString(CATALOG_SETTINGS + catalogName + "." + key, "").strip())
        .filter(value -> !value.isEmpty());
  }

  /** A view of a DataSource V2 catalog. */
  public static DatasetRef view(CatalogPlugin catalog, Identifier name) {
    return registered(List.of(), null, identity(catalog.getClass().getName(), catalog, null, name));
  }

  public static CatalogIdentity identity(
      String technology, CatalogPlugin catalog, @Nullable String address, Identifier name) {
    return new CatalogIdentity(
        technology, catalog.name(), address, List.of(name.namespace()), name.name());
  }

  public static TableIdentifier inMetastore(Identifier name) {
    String[] namespace = name.namespace();
    return new TableIdentifier(
        name.name(),
        namespace.length == 0 ? Option.empty() : Option.apply(namespace[namespace.length - 1]));
  }

  /** A dataset known by its catalog entry, and by where it is stored. */
  public static DatasetRef registered(
      List<Address> stored, @Nullable String format, CatalogIdentity entry) {
    List<String> name = new ArrayList<>(3);
    name.add(entry.catalogName());
    name.addAll(entry.namespace());
    name.add(entry.table());
    List<Address> addresses = new ArrayList<>(stored);
    addresses.add(new Address.Table(name));
    return new DatasetRef(addresses, format, entry);
  }
}
