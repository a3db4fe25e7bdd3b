package com.invaract.contract.spi;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.InvalidFileException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** Files and folders as a user names them. Every failure is an {@link InvalidFileException}. */
public final class UserFiles {
  private UserFiles() {}

  /** The file itself, or the YAML and JSON files under the folder in the order of their names. */
  public static List<Path> contracts(Path path) {
    if (!Files.isDirectory(path)) {
      if (!Files.isReadable(path)) {
        throw failure(
            path,
            "read",
            Files.exists(path) ? new AccessDeniedException("") : new NoSuchFileException(""));
      }
      return List.of(path);
    }
    List<Path> files = new ArrayList<>();
    walk(path, files::add);
    files.removeIf(file -> !file.toString().matches("(?is).*\\.(ya?ml|json)"));
    if (files.isEmpty()) {
      throw TextFiles.fault(path.toString(), 0, "the folder holds no .yaml, .yml or .json file");
    }
    Collections.sort(files);
    return files;
  }

  /** Visits a file, or each one under a folder, less what is hidden by a leading dot. */
  public static void walk(Path root, Consumer<Path> visit) {
    if (!Files.isDirectory(root)) {
      visit.accept(root);
      return;
    }
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!isHidden(file) && !attributes.isOther()) {
              visit.accept(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            // A link back to a parent leads only to files that are visited anyway.
            if (isHidden(file) || e instanceof FileSystemLoopException) {
              return FileVisitResult.CONTINUE;
            }
            throw failure(file, "read", e);
          }

          private boolean isHidden(Path path) {
            return !path.equals(root) && path.getFileName().toString().startsWith(".");
          }
        };
    try {
      Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    } catch (IOException e) {
      throw failure(root, "read", e);
    }
  }

  /** Replaces the file in one step, so that a failure leaves the old one whole. */
  public static void write(Path file, String text) {
    try {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        Files.write(file, bytes);
        return;
      }
      Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
      Path folder = requireNonNull(target.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Path partial = folder.resolve("." + UUID.randomUUID() + ".tmp");
      try {
        Files.move(Files.write(partial, bytes), target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw failure(file, "written", e);
    }
  }

  /** The same for every spelling of one path. */
  public static Path identity(Path file) {
    return file.toAbsolutePath().normalize();
  }

  /** Says that the file can't be {@code done}, such as "read", and why. */
  public static InvalidFileException failure(Path file, String done, IOException e) {
    String given = e instanceof FileSystemException fault ? fault.getReason() : e.getMessage();
    String reason = TextFiles.plainReason(e, requireNonNullElse(given, e.toString()));
    return TextFiles.fault(file.toString(), 0, "the file can't be " + done + ": " + reason);
  }
}
