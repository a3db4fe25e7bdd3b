package com.invaract.verification.spi.dataset;

import com.invaract.contract.spi.url.JdbcName;
import java.util.List;

/** A declared location in its normal form. {@code toString} shows it without credentials. */
public sealed interface Location {
  /**
   * A URI.
   *
   * @param literal the same with its escapes left as typed, which is how Hadoop reads that text
   */
  record Uri(Address.Storage address, Address.Storage literal) implements Location {
    @Override
    public String toString() {
      return address.toString();
    }
  }

  /** A path on the local or the default file system. */
  record AbsolutePath(List<String> segments) implements Location {
    @Override
    public String toString() {
      return "/" + String.join("/", segments);
    }
  }

  /**
   * The end of a path. Without a slash it also names a table.
   *
   * @param table the parts of that name in lower case; none when it can't be one
   */
  record Name(List<String> segments, List<String> table) implements Location {
    @Override
    public String toString() {
      return String.join("/", segments);
    }
  }

  /** A table in a database. */
  record Jdbc(Address.Jdbc address, JdbcName name) implements Location {
    @Override
    public String toString() {
      return name.toString();
    }
  }

  /** A Kafka topic on a cluster that has one of these servers. */
  record Topic(List<String> servers, String name) implements Location {
    @Override
    public String toString() {
      return new Address.Topic(servers, name, false).toString();
    }
  }
}
