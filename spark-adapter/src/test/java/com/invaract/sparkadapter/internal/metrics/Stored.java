package com.invaract.sparkadapter.internal.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.notification.WriteEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/** Compares events with what is on disk. */
final class Stored {
  private Stored() {}

  static void assertCountsFilesUnder(String folder, List<WriteEvent> writes) throws IOException {
    Path root = Path.of(folder);
    try (Stream<Path> paths = Files.walk(root)) {
      LongSummaryStatistics sizes =
          paths
              .filter(Files::isRegularFile)
              .filter(file -> !root.relativize(file).toString().matches("(.*/)?[._].*"))
              .mapToLong(file -> file.toFile().length())
              .summaryStatistics();
      assertThat(writes.stream().mapToLong(WriteEvent::fileCount).sum())
          .isEqualTo(sizes.getCount());
      assertThat(writes.stream().mapToLong(WriteEvent::bytesWritten).sum())
          .isEqualTo(sizes.getSum());
    }
  }
}
