package com.invaract.verification.notification.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files of the checkout, from whichever module runs the tests. */
public final class Checkout {
  private Checkout() {}

  public static Path file(String name) {
    Path folder = Path.of("").toAbsolutePath();
    while (!Files.isDirectory(folder.resolve("contract-model"))) {
      folder = folder.getParent();
    }
    return folder.resolve(name);
  }

  /** The zero keeps a draft from taking the name's random number for a timestamp. */
  public static Path newFolder(Path parent, String prefix) throws IOException {
    return Files.createTempDirectory(parent, prefix + "0");
  }
}
