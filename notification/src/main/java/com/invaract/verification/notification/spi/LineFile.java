package com.invaract.verification.notification.spi;

import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A local file that lines are appended to. Processes may share it. */
public record LineFile(Path path) {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/");

  /**
   * The file that a setting names by a path or a {@code file:} URI.
   *
   * @param advice added to the fault for any other URI
   */
  public static LineFile at(String key, String path, String advice) {
    boolean fileUri = isFileUri(path);
    if (!fileUri && hasScheme(path)) {
      throw new BadSettingException(key, "is not a local file" + advice);
    }
    try {
      return new LineFile(
          fileUri ? Path.of(URI.create(path.replace(" ", "%20"))) : Path.of(path).toAbsolutePath());
    } catch (IllegalArgumentException e) {
      throw new BadSettingException(
          key,
          fileUri
              ? "is not a valid file: URI; write an absolute path after three slashes, as in file:///tmp/events.jsonl"
              : "is not a valid path: " + FailureMessages.describe(e));
    }
  }

  public static boolean isFileUri(String path) {
    return path.regionMatches(true, 0, "file:", 0, 5);
  }

  public static boolean hasScheme(String path) {
    return SCHEME.matcher(path).lookingAt();
  }

  public void append(String line) {
    // One write to a file opened for appending lands whole, whoever else appends. A stream, unlike
    // a channel, is not closed by an interrupt. Opening it each time follows log rotation.
    byte[] bytes = (line + "\n").getBytes(StandardCharsets.UTF_8);
    try (OutputStream out = open()) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException("can't append to " + path, e);
    }
  }

  private OutputStream open() throws IOException {
    try {
      return new FileOutputStream(path.toFile(), true);
    } catch (FileNotFoundException e) {
      Path directory = path.getParent();
      if (directory == null) {
        throw e;
      }
      Files.createDirectories(directory);
      return new FileOutputStream(path.toFile(), true);
    }
  }
}
