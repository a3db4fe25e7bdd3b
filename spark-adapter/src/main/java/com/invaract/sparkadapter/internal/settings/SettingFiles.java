package com.invaract.sparkadapter.internal.settings;

import com.invaract.contract.FileOpener;
import com.invaract.contract.internal.TextFiles;
import com.invaract.verification.internal.identity.Location;
import com.invaract.verification.internal.identity.Locations;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkFiles;

/**
 * Opens a file that a setting names: a local path, a Hadoop URI, or a name shipped with {@code
 * --files}.
 */
public record SettingFiles(Configuration hadoop) implements FileOpener {
  private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/.*");

  @Override
  public InputStream open(String file) throws IOException {
    if (SCHEME.matcher(file).matches()) {
      return file.regionMatches(true, 0, "file:", 0, 5)
          ? TextFiles.LOCAL.open(local(file))
          : throughHadoop(file);
    }
    if (new File(file).exists()) {
      return TextFiles.LOCAL.open(file);
    }
    File shipped = new File(SparkFiles.getRootDirectory(), file);
    if (!new File(file).isAbsolute() && shipped.exists()) {
      return TextFiles.LOCAL.open(shipped.getPath());
    }
    boolean defaultIsLocal =
        org.apache.hadoop.fs.FileSystem.getDefaultUri(hadoop).getScheme().equals("file");
    return defaultIsLocal ? TextFiles.LOCAL.open(file) : throughHadoop(file);
  }

  public String text(String file) {
    return TextFiles.read(this, file);
  }

  /** Past Hadoop, which would compare the file with a checksum left from before it was edited. */
  private static String local(String uri) {
    Location.Uri location = (Location.Uri) Locations.parse(uri);
    String literal = "/" + String.join("/", location.literal().segments());
    return new File(literal).exists()
        ? literal
        : "/" + String.join("/", location.address().segments());
  }

  private InputStream throughHadoop(String file) throws IOException {
    try {
      org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(file);
      return path.getFileSystem(hadoop).open(path);
    } catch (RuntimeException e) {
      // As for a host that is unknown, or a file system whose classes are missing.
      throw new IOException(e.getClass().getSimpleName() + " from the file system", e);
    }
  }
}
