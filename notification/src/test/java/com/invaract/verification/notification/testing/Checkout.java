package com.invaract.verification.notification.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;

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

  /** Its name has no digits, since a draft may take a random number for a timestamp or an id. */
  public static Path newFolder(Path parent, String prefix) throws IOException {
    String letters =
        new Random().ints(8, 'g', 'z').mapToObj(Character::toString).collect(Collectors.joining());
    return Files.createDirectory(parent.resolve(prefix + "-" + letters));
  }
}
