package com.invaract.sparkadapter.internal.table;

import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.sparkadapter.testing.TestSpark;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * Tries random writes to random tables under random contracts, with the guard on, and reads each
 * table back. After a pass it must meet the contract, and after a rejection it must be as it was. A
 * write whose result has the declared columns must not be rejected for them, unless it leaves out a
 * required one.
 */
public final class RoundTrip {
  static final List<Technology> TECHNOLOGIES =
      List.of(
          Technology.FILES, Technology.HIVE, Technology.DELTA, Technology.ICEBERG, Technology.JDBC);
  private static final Set<ViolationType> OF_COLUMNS =
      Set.of(
          ViolationType.MISSING_OUTPUT_FIELD,
          ViolationType.OUTPUT_FIELD_TYPE_MISMATCH,
          ViolationType.UNDECLARED_OUTPUT_COLUMN);

  /** One write is tried under ever more lenient contracts, until one lets it pass. */
  private static final List<Integer> LENIENCIES = List.of(2, 3, 5);

  /**
   * The writes of one technology, of which Spark itself refuses the {@code invalid}, and the
   * verdicts on the others.
   */
  static final class Counts {
    int writes;
    int invalid;
    int passed;
    int rejected;
    int wrong;

    @Override
    public String toString() {
      return "%d writes, %d that Spark refuses; %d passed, %d rejected, %d wrong"
          .formatted(writes, invalid, passed, rejected, wrong);
    }
  }

  private record Contents(StructType schema, List<Row> rows) {
    Contents {
      rows = rows.stream().sorted(Comparator.comparing(Row::toString)).toList();
    }
  }

  final Map<Technology, Counts> counts = new EnumMap<>(Technology.class);
  final List<String> faults = new ArrayList<>();

  /** Arguments: how many seconds to go on for, and the first seed. */
  public static void main(String[] arguments) {
    RoundTrip trip = new RoundTrip();
    long first = Long.parseLong(arguments[1]);
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(arguments[0]));
    long seed = first;
    do {
      trip.run(seed++);
      if ((seed - first) % 20 == 0) {
        System.out.println(
            TimeUnit.NANOSECONDS.toSeconds(end - System.nanoTime()) + " s left: " + trip.counts);
      }
    } while (System.nanoTime() < end);
    System.out.println("Seeds " + first + " to " + (seed - 1));
    trip.counts.forEach((technology, each) -> System.out.println(technology + ": " + each));
    trip.faults.forEach(System.out::println);
    TestSpark.session().stop();
    System.exit(trip.faults.isEmpty() ? 0 : 1);
  }

  /** The seed alone decides the table, the write and the contracts. */
  void run(long seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Technology technology = TECHNOLOGIES.get(Math.floorMod(seed, TECHNOLOGIES.size()));
    if (!technology.isInstalled()) {
      return;
    }
    RandomWrite write = RandomWrite.of(RandomTable.of(technology, random), random);
    Counts count = counts.computeIfAbsent(technology, key -> new Counts());
    Job job = new Job().interpreted().with("runtimeDataQuality");
    try {
      write.table().create(job);
      List<String> found = judge(job, write, random, count);
      count.writes++;
      count.wrong += found.size();
      found.forEach(fault -> faults.add("Seed " + seed + ": " + fault + "\n  " + write));
    } catch (Exception e) {
      faults.add("Seed " + seed + " could not be tried: " + e + "\n  " + write);
    } finally {
      job.afterEach(null);
    }
  }

  private static List<String> judge(Job job, RandomWrite write, Random random, Counts count) {
    List<String> faults = new ArrayList<>();
    Map<RandomContract, ContractViolationException> rejections = new LinkedHashMap<>();
    Job.Code code = spark -> write.run(spark, job);
    Contents before = read(job, write.table(), false);
    RandomContract passed = null;
    Throwable failure = null;
    for (int i = 0; i < LENIENCIES.size() && passed == null && failure == null; i++) {
      RandomContract contract = RandomContract.of(write, LENIENCIES.get(i), random);
      job.set("rejectUndeclaredFields", String.valueOf(contract.rejectsUndeclared()))
          .set("staticDataQuality", String.valueOf(contract.provesValues()))
          .under(contract.yaml(write.table().technology().address("t")));

      Set<String> files = job.state();
      Throwable thrown = catchThrowable(() -> job.passes(code));
      Optional<ContractViolationException> rejection =
          Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
              .filter(ContractViolationException.class::isInstance)
              .map(ContractViolationException.class::cast)
              .findFirst();
      if (thrown == null) {
        passed = contract;
      } else if (rejection.isEmpty()) {
        failure = thrown;
      } else {
        rejections.put(contract, rejection.get());
        // A task that meets a bad row may leave files that no reader sees.
        if (!job.state().equals(files) && !read(job, write.table(), false).equals(before)) {
          faults.add("a rejection changed the table: " + rejection.get().getMessage());
        }
      }
    }
    if (passed == null && catchThrowable(() -> job.given(code)) != null) {
      count.invalid++;
      return faults;
    }
    if (failure != null) {
      faults.add("a write that Spark takes failed with " + failure);
    }
    Contents after = read(job, write.table(), write.isByPath());
    if (passed != null) {
      count.passed++;
      List<String> broken = passed.faults(after.schema());
      for (Row row : after.rows()) {
        broken.addAll(passed.faults(row));
      }
      if (!broken.isEmpty()) {
        faults.add("it passed, but " + broken + " under " + passed.yaml(""));
      }
    }
    count.rejected += rejections.size();
    rejections.forEach(
        (contract, rejection) -> {
          boolean hasColumns = contract.faults(after.schema()).isEmpty();
          if (rejection.getCause() != null
              || (hasColumns
                  && rejection.result().violations().stream()
                      .anyMatch(finding -> blamesColumns(finding, write)))) {
            faults.add(
                "it was rejected for no reason: "
                    + rejection.getMessage()
                    + " "
                    + rejection.getCause());
          }
        });
    return faults;
  }

  private static boolean blamesColumns(Violation finding, RandomWrite write) {
    boolean isListed =
        List.of(RandomWrite.Api.INSERT_LIST, RandomWrite.Api.MERGE).contains(write.api());
    return OF_COLUMNS.contains(finding.type())
        && !(finding.type() == ViolationType.MISSING_OUTPUT_FIELD
            && !isListed
            && write.leavesOut(finding.column()));
  }

  private static Contents read(Job job, RandomTable table, boolean byPath) {
    Dataset<Row> rows =
        byPath
            ? job.plain().read().parquet(job.fill(table.technology().address("t")))
            : job.plain().table(job.fill(table.name()));
    return new Contents(rows.schema(), rows.collectAsList());
  }
}
