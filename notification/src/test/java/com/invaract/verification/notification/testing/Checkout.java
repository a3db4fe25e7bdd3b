package com.invaract.verification.notification.testing;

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
}
