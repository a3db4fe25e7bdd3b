package com.invaract.verification.spi.dataset;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One normalized way to name a dataset. It never holds a credential. */
public sealed interface Address {
  /**
   * A directory or file.
   *
   * @param root scheme and authority, such as {@code s3://bucket} or {@code file:}
   * @param segments the path's parts, unescaped
   */
  record Storage(String root, List<String> segments) implements Address {
    public Storage {
      segments = List.copyOf(segments);
    }

    /** Whether the other is this directory, or is below it. */
    public boolean contains(Storage other) {
      return root.equals(other.root)
          && other.segments.size() >= segments.size()
          && other.segments.subList(0, segments.size()).equals(segments);
    }

    /** The segments that lead here from a directory that contains this one. */
    public List<String> below(Storage ancestor) {
      return segments.subList(ancestor.segments.size(), segments.size());
    }

    public Storage ancestor(int depth) {
      return new Storage(root, segments.subList(0, depth));
    }

    public Storage resolve(List<String> path) {
      return new Storage(root, Stream.concat(segments.stream(), path.stream()).toList());
    }

    @Override
    public String toString() {
      return root + "/" + String.join("/", segments);
    }
  }

  /** A catalog table or view: the catalog, the namespace's parts, then the name. */
  record Table(List<String> parts) implements Address {
    public Table {
      parts = List.copyOf(parts);
    }

    @Override
    public String toString() {
      return String.join(".", parts);
    }
  }

  /**
   * A table in a database.
   *
   * @param url with only the properties that select a server, database or schema
   * @param table null when the job reads a query, whose text is not kept
   * @param usersSchema the default schema, where that depends on the user; else empty
   */
  record Jdbc(String url, @Nullable String table, String usersSchema) implements Address {
    public Jdbc(String url, @Nullable String table) {
      this(url, table, "");
    }

    @Override
    public String toString() {
      return url + "/" + (table == null ? "(query)" : table);
    }
  }

  /** A Kafka topic, or every topic that a pattern finds, on the cluster that has these servers. */
  record Topic(List<String> servers, String name, boolean isPattern) implements Address {
    public Topic {
      servers = List.copyOf(servers);
    }

    @Override
    public String toString() {
      return "kafka://" + String.join(",", servers) + "/" + name;
    }
  }

  /**
   * A table, collection or index in a store that has URIs of its own, such as {@code
   * bigquery://project/dataset/table}. It is declared as a directory is, but has no files.
   */
  record StoreTable(Storage uri) implements Address {
    public static StoreTable of(String scheme, String authority, List<String> name) {
      return new StoreTable(new Storage(StoragePaths.root(scheme, authority), name));
    }

    /** A Pub/Sub topic or subscription, which is declared and shown by its bare path. */
    public static StoreTable inPubsub(String path) {
      return new StoreTable(new Storage("", StoragePaths.segments(path)));
    }

    @Override
    public String toString() {
      return uri.root().isEmpty() ? String.join("/", uri.segments()) : uri.toString();
    }
  }

  /** A source that has no name a contract could give. */
  record Unnamed(String kind) implements Address {
    @Override
    public String toString() {
      return kind;
    }
  }
}
