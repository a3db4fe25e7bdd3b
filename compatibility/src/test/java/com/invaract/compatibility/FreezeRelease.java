package com.invaract.compatibility;

import java.io.IOException;
import java.nio.file.Path;

/** Writes the snapshots of the Invaract on the class path into a release's folder. */
final class FreezeRelease {
  private FreezeRelease() {}

  public static void main(String[] arguments) throws IOException {
    Path release = Path.of(arguments[0]);
    PublicApi.describe().write(release.resolve("api.txt"));
    CommandLineUsage.describe().write(release.resolve("flags.txt"));
    StoredFiles.describe(release).write(release.resolve("values.txt"));
  }
}
