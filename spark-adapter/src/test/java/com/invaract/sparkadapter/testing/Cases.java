package com.invaract.sparkadapter.testing;

import com.invaract.verification.ViolationType;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** Cases as data: one a line, with {@code |} between the cells. */
public final class Cases {
  private Cases() {}

  /** The tests run in order. A line that starts with a blank continues the one before. */
  public static Stream<DynamicTest> of(String table, ThrowingConsumer<List<String>> test) {
    return of("", table, test);
  }

  public static Stream<DynamicTest> of(
      Object group, String table, ThrowingConsumer<List<String>> test) {
    return table
        .replaceAll("\n +", " ")
        .lines()
        .map(
            line ->
                DynamicTest.dynamicTest(
                    (group + " " + line).strip(), () -> test.accept(cells(line))));
  }

  public static List<String> cells(String line) {
    return Stream.of(line.split("\\|", -1)).map(String::strip).toList();
  }

  public static void expect(Job job, String outcome, String statements) {
    expect(job, outcome, job.sql(statements));
  }

  /** The outcome is {@code passes}, or the types of the findings that stop the code. */
  public static void expect(Job job, String outcome, Job.Code code) {
    if (outcome.equals("passes")) {
      job.passes(code);
    } else {
      job.rejects(
          code,
          Stream.of(outcome.split(" ")).map(ViolationType::valueOf).toArray(ViolationType[]::new));
    }
  }
}
