package com.invaract.sparkadapter.internal.dataset;

import static java.util.Objects.requireNonNullElse;

import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.StoragePaths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Turns Hadoop paths into addresses, without I/O. */
public final class HadoopPaths {
  private final Configuration hadoop;
  private final URI defaultFileSystem;

  public HadoopPaths(Configuration hadoop) {
    this.hadoop = hadoop;
    this.defaultFileSystem = FileSystem.getDefaultUri(hadoop);
  }

  public String defaultRoot() {
    return StoragePaths.root(defaultFileSystem.getScheme(), defaultFileSystem.getAuthority());
  }

  public Address.Storage of(String path) {
    return of(new Path(path).toUri());
  }

  public Address.Storage of(URI uri) {
    if (!uri.getPath().startsWith("/") && uri.getAuthority() == null) {
      Path relative = new Path(uri);
      try {
        return of(relative.getFileSystem(hadoop).makeQualified(relative).toUri());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    String scheme = requireNonNullElse(uri.getScheme(), defaultFileSystem.getScheme());
    boolean onDefault =
        uri.getAuthority() == null && scheme.equalsIgnoreCase(defaultFileSystem.getScheme());
    return StoragePaths.address(
        scheme, onDefault ? defaultFileSystem.getAuthority() : uri.getAuthority(), uri.getPath());
  }

  /**
   * A path that reaches the address. Spark reaches S3 through {@code s3a}, unless the cluster has
   * an {@code s3} of its own.
   */
  public Path path(Address.Storage address) {
    boolean throughS3a = address.root().startsWith("s3:") && hadoop.get("fs.s3.impl") == null;
    return new Path(throughS3a ? "s3a" + address.toString().substring(2) : address.toString());
  }

  /** Whether an entry of a table's directory may hold rows, and is not a marker or a log. */
  public static boolean mayBeData(String name) {
    return name.contains("=")
        || !(name.startsWith("_") || name.startsWith(".") || name.equals("metadata"));
  }
}
