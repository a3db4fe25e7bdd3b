package com.invaract.verification.notification.testing;

import static java.util.stream.Collectors.joining;

import com.invaract.verification.Violation;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A case of {@code compatibility/engines/cases.yaml}, which every engine's tests run.
 *
 * @param findings as {@link #show} gives them
 * @param beamLacks empty if Beam gives those findings too
 */
public record EngineCase(
    String name,
    String job,
    List<String> options,
    List<String> findings,
    String beamLacks,
    String contract) {
  public static List<EngineCase> all() throws IOException {
    return Stream.of(file("cases.yaml").split("\n---\n")).skip(1).map(EngineCase::parse).toList();
  }

  /**
   * What a dry run of the job {@code totals} drafts on that engine, which its own tests hold true.
   */
  public static String draftFrom(String engine) throws IOException {
    return file("draft-from-" + engine + ".yaml");
  }

  public static List<String> show(List<Violation> violations) {
    return violations.stream()
        .map(
            found ->
                Stream.of(found.type().name(), found.column(), found.expected(), found.actual())
                    .map(part -> part == null ? "-" : part)
                    .collect(joining(" "))
                    .strip())
        .toList();
  }

  private static EngineCase parse(String text) {
    return new EngineCase(
        header(text, "case"),
        header(text, "job"),
        split(header(text, "with"), " "),
        split(header(text, "finds"), "; "),
        header(text, "beam lacks"),
        "id: test\nversion: 1.0.0\n" + text);
  }

  private static String header(String text, String key) {
    Matcher line = Pattern.compile("(?m)^# " + key + ": (.*)").matcher(text);
    return line.find() ? line.group(1) : "";
  }

  private static List<String> split(String text, String separator) {
    return text.isEmpty() ? List.of() : List.of(text.split(separator));
  }

  private static String file(String name) throws IOException {
    return Files.readString(Checkout.file("compatibility/engines/" + name));
  }

  @Override
  public String toString() {
    return name;
  }
}
