package com.invaract.beam.internal.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.invaract.beam.internal.run.LocalFiles;
import com.invaract.enforcement.spi.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;

/** The files that settings name: local ones, and those of every file system that Beam has. */
public final class BeamFiles implements Engine.JobFiles {
  private final LocalFiles local = new LocalFiles();

  @Override
  public InputStream open(String file) throws IOException {
    if (LocalFiles.isLocal(file)) {
      return local.open(file);
    }
    try {
      return Channels.newInputStream(
          FileSystems.open(FileSystems.matchSingleFileSpec(file).resourceId()));
    } catch (IllegalArgumentException e) {
      throw new IOException("Beam has no file system that takes this name", e);
    }
  }

  @Override
  public String defaultRoot() {
    return local.defaultRoot();
  }

  @Override
  public void save(String file, String text) throws IOException {
    if (LocalFiles.isLocal(file)) {
      local.save(file, text);
      return;
    }
    WritableByteChannel channel =
        FileSystems.create(FileSystems.matchNewResource(file, false), "text/plain");
    try (OutputStream out = Channels.newOutputStream(channel)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** An object store has a directory only while a file is in it. */
  @Override
  public boolean isDirectory(String directory) throws IOException {
    return LocalFiles.isLocal(directory)
        ? local.isDirectory(directory)
        : !FileSystems.match(directory.replaceFirst("/?$", "/*"), EmptyMatchTreatment.ALLOW)
            .metadata()
            .isEmpty();
  }
}
