package com.invaract.beam.internal.run;

import com.invaract.contract.spi.UserFiles;
import com.invaract.enforcement.spi.Engine;
import com.invaract.verification.spi.dataset.StoragePaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The files that settings name, on the machine that builds the pipeline. */
public final class LocalFiles implements Engine.JobFiles {
  private static final Pattern REMOTE = Pattern.compile("(?is)(?!file:)[a-z][a-z0-9+.-]+://.*");

  public static boolean isLocal(String file) {
    return !REMOTE.matcher(file).matches();
  }

  @Override
  public InputStream open(String file) throws IOException {
    return Files.newInputStream(path(file));
  }

  @Override
  public String defaultRoot() {
    return StoragePaths.LOCAL;
  }

  @Override
  public void save(String file, String text) throws IOException {
    UserFiles.write(path(file), text);
  }

  @Override
  public boolean isDirectory(String directory) throws IOException {
    return Files.isDirectory(path(directory));
  }

  private static Path path(String file) throws IOException {
    if (!isLocal(file)) {
      throw new IOException("only local files can be reached here");
    }
    return file.regionMatches(true, 0, "file:", 0, "file:".length())
        ? Path.of(java.net.URI.create(file.replace(" ", "%20")))
        : Path.of(file);
  }
}
