package com.invaract.sparkadapter.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.invaract.contract.spi.TextFiles;
import com.invaract.contract.spi.UserFiles;
import com.invaract.enforcement.spi.Engine;
import com.invaract.sparkadapter.internal.dataset.HadoopPaths;
import com.invaract.verification.spi.dataset.Location;
import com.invaract.verification.spi.dataset.Locations;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkFiles;

/**
 * The files that settings name: local paths, Hadoop URIs, and names shipped with {@code --files}.
 */
record SettingFiles(Configuration hadoop) implements Engine.JobFiles {
  private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/.*");

  @Override
  public InputStream open(String file) throws IOException {
    Optional<String> local = onDriver(file);
    return local.isPresent() ? TextFiles.LOCAL.open(local.get()) : throughHadoop(file);
  }

  @Override
  public boolean isDirectory(String directory) throws IOException {
    Optional<String> local = onDriver(directory);
    if (local.isPresent()) {
      return new File(local.get()).isDirectory();
    }
    Path path = new Path(directory);
    try {
      return path.getFileSystem(hadoop).getFileStatus(path).isDirectory();
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  @Override
  public String defaultRoot() {
    return new HadoopPaths(hadoop).defaultRoot();
  }

  @Override
  public void save(String file, String text) throws IOException {
    Path path = new Path(file);
    FileSystem files = path.getFileSystem(hadoop);
    if (files instanceof LocalFileSystem local) {
      // Written directly, because Hadoop would add a .crc file that goes stale with the first edit.
      UserFiles.write(local.pathToFile(path).toPath(), text);
      return;
    }
    try (OutputStream out = files.create(path, true)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** A local file is read directly, because Hadoop would reject it over a stale .crc file. */
  private static String local(String uri) {
    Location.Uri location = (Location.Uri) Locations.parse(uri);
    String literal = "/" + String.join("/", location.literal().segments());
    return new File(literal).exists()
        ? literal
        : "/" + String.join("/", location.address().segments());
  }

  /** The path on the driver's own disk, unless the name leads to another file system. */
  private Optional<String> onDriver(String file) {
    if (SCHEME.matcher(file).matches()) {
      return file.regionMatches(true, 0, "file:", 0, 5)
          ? Optional.of(local(file))
          : Optional.empty();
    }
    File typed = new File(file);
    File shipped = new File(SparkFiles.getRootDirectory(), file);
    if (!typed.exists() && !typed.isAbsolute() && shipped.exists()) {
      return Optional.of(shipped.getPath());
    }
    boolean isLocal = typed.exists() || FileSystem.getDefaultUri(hadoop).getScheme().equals("file");
    return isLocal ? Optional.of(file) : Optional.empty();
  }

  private InputStream throughHadoop(String file) throws IOException {
    try {
      Path path = new Path(file);
      return path.getFileSystem(hadoop).open(path);
    } catch (RuntimeException e) {
      // For example, the host is unknown or the file system's classes are missing.
      throw new IOException(e.getClass().getSimpleName() + " from the file system", e);
    }
  }
}
