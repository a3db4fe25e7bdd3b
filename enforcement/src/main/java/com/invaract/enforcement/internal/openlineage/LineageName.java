package com.invaract.enforcement.internal.openlineage;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.contract.spi.url.JdbcName;
import com.invaract.contract.spi.url.JdbcUrl;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.StoragePaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A dataset's name by OpenLineage's conventions, so that it joins up with other producers'. */
record LineageName(String namespace, String name) {
  private static final Pattern OBJECT_STORE = Pattern.compile("(s3|gs|abfss|wasbs):");
  private static final Pattern DATE_DIRECTORIES = Pattern.compile("(?<=.)(/\\{date})+$");
  private static final Pattern GLOB_OR_PART_FILE = Pattern.compile(".*[*?].*|part-\\d{5}\\b.*");
  private static final Pattern UNITY_SERVICE =
      Pattern.compile("https?://([^/]+)(?:/api/[\\d.]+/unity-catalog)?/?");
  private static final Pattern SERVICE = Pattern.compile("\\w+://([^/,]+)");

  /** Empty for a source that has no name, such as a JDBC query or a pattern of topics. */
  static Optional<LineageName> of(DatasetRef dataset) {
    for (Address address : dataset.addresses()) {
      if (address instanceof Address.Storage storage) {
        return Optional.of(files(withoutPartitions(storage)));
      } else if (address instanceof Address.StoreTable table) {
        return Optional.of(StoreNames.of(table.uri(), dataset.catalog()));
      } else if (address instanceof Address.Jdbc jdbc && jdbc.table() != null) {
        return Optional.of(StoreNames.of(JdbcName.of(JdbcUrl.parse(jdbc.url()), jdbc.table(), "")));
      } else if (address instanceof Address.Topic topic) {
        String server = topic.servers().stream().findFirst().orElse("");
        return topic.isPattern()
            ? Optional.empty()
            : Optional.of(new LineageName("kafka://" + server, topic.name()));
      } else if (address instanceof Address.Table table && dataset.catalog() == null) {
        // The job doesn't state the store's host, so the kind of store stands in for it.
        return Optional.ofNullable(dataset.format())
            .map(store -> new LineageName(store, table.toString()));
      }
    }
    return tableOf(dataset);
  }

  /** The name that a dataset has in its catalog. */
  static Optional<LineageName> tableOf(DatasetRef dataset) {
    CatalogIdentity entry = dataset.catalog();
    if (entry == null
        || dataset.addresses().get(0) instanceof Address.StoreTable
        || dataset.addresses().get(0) instanceof Address.Jdbc) {
      return Optional.empty();
    }
    List<String> parts = new ArrayList<>(entry.namespace());
    parts.add(entry.table());
    String name = String.join(".", parts);
    String service = requireNonNullElse(entry.location(), "");
    Matcher unity = UNITY_SERVICE.matcher(service);
    // Iceberg's REST catalogs have such an address too, and are named by it.
    if (unity.matches() && !entry.technology().equals("iceberg")) {
      return Optional.of(
          new LineageName("unitycatalog://" + unity.group(1), entry.catalogName() + "." + name));
    }
    Matcher server = SERVICE.matcher(service);
    if (server.lookingAt()) {
      return Optional.of(
          new LineageName(
              service.startsWith("thrift:") ? "hive://" + server.group(1) : service, name));
    }
    String namespace =
        dataset.storage().flatMap(storage -> warehouse(storage, entry)).orElse(entry.catalogName());
    return Optional.of(new LineageName(namespace, name));
  }

  Fields toJson() {
    return new Fields().put("namespace", namespace).put("name", name);
  }

  /** The directory that a catalog without a server keeps its tables in, if this one is there. */
  private static Optional<String> warehouse(Address.Storage storage, CatalogIdentity entry) {
    List<String> path = storage.segments();
    int depth = path.size() - 1;
    if (depth < 0 || !path.get(depth).equalsIgnoreCase(entry.table())) {
      return Optional.empty();
    }
    for (int i = entry.namespace().size() - 1; i >= 0; i--) {
      String database = entry.namespace().get(i);
      if (depth > 0 && path.get(depth - 1).replaceFirst("\\.db$", "").equalsIgnoreCase(database)) {
        depth--;
      } else if (!database.equals("default")) {
        return Optional.empty();
      }
    }
    return Optional.of(storage.ancestor(depth).toString());
  }

  /**
   * Partitions, date directories, globs and part files belong to the dataset above them. Their
   * names may hold values, too.
   */
  private static Address.Storage withoutPartitions(Address.Storage storage) {
    List<String> path = storage.segments();
    int depth = 0;
    while (depth < path.size()
        && !StoragePaths.isPartitionDirectory(path.get(depth))
        && !GLOB_OR_PART_FILE.matcher(path.get(depth)).matches()) {
      depth++;
    }
    String pattern = LocationPatterns.generalize("/" + String.join("/", path.subList(0, depth)));
    Matcher dates = DATE_DIRECTORIES.matcher(pattern);
    if (!dates.find()) {
      return storage.ancestor(depth);
    }
    // A date may span directories, so the prefix is found by its pattern.
    String wanted = pattern.substring(0, dates.start());
    while (depth > 1
        && !LocationPatterns.generalize("/" + String.join("/", path.subList(0, depth)))
            .equals(wanted)) {
      depth--;
    }
    return storage.ancestor(depth);
  }

  private static LineageName files(Address.Storage storage) {
    String root = storage.root().replaceFirst("^(abfs|wasb):", "$1s:").replaceFirst(":$", "");
    // An address leaves out the default port. A name with no dot is taken for a name service.
    String namespace = root.matches("hdfs://[^:]*\\.[^:]*") ? root + ":8020" : root;
    String key = String.join("/", storage.segments());
    return new LineageName(
        namespace, OBJECT_STORE.matcher(root).lookingAt() && !key.isEmpty() ? key : "/" + key);
  }
}
