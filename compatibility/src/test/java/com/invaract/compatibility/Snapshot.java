package com.invaract.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a release said about some subjects, such as its classes: each subject on a line, and its
 * facts indented below. A later release may add facts, and must keep these.
 */
record Snapshot(Map<String, List<String>> factsBySubject) {
  private static final Path RELEASES = Path.of("src", "test", "resources");
  private static final String INDENT = "  ";

  /** One folder for each release. */
  static List<Path> releases() {
    return filesIn(RELEASES);
  }

  static List<Path> filesIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Snapshot read(Path file) throws IOException {
    Map<String, List<String>> factsBySubject = new LinkedHashMap<>();
    List<String> facts = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      if (line.startsWith(INDENT)) {
        facts.add(line.substring(INDENT.length()));
      } else {
        facts = new ArrayList<>();
        factsBySubject.put(line, facts);
      }
    }
    assertThat(factsBySubject).as(file.toString()).isNotEmpty();
    return new Snapshot(factsBySubject);
  }

  void write(Path file) throws IOException {
    List<String> lines = new ArrayList<>();
    factsBySubject.forEach(
        (subject, facts) -> {
          lines.add(subject);
          facts.forEach(fact -> lines.add(INDENT + fact));
        });
    Files.write(file, lines);
  }

  /** Each fact of this snapshot that the later one lacks, after its subject. */
  List<String> lostIn(Snapshot later) {
    List<String> lost = new ArrayList<>();
    factsBySubject.forEach(
        (subject, facts) -> {
          Collection<String> now = later.factsBySubject.getOrDefault(subject, List.of());
          facts.stream()
              .filter(fact -> !now.contains(fact))
              .forEach(fact -> lost.add(subject + ": " + fact));
        });
    return lost;
  }
}
