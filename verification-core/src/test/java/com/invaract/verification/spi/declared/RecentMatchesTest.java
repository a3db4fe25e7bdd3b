package com.invaract.verification.spi.declared;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.ContractParser;
import com.invaract.contract.Dataset;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.LocationIndex;
import com.invaract.verification.spi.dataset.LocationIndex.Depth;
import com.invaract.verification.spi.dataset.StoragePaths;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecentMatchesTest {
  private static final int DECLARED = 500;

  @Test
  void eachDatasetGetsItsOwnAnswerWhenManyThreadsAskAboutMoreThanAreKept() {
    String outputs =
        IntStream.range(0, DECLARED)
            .mapToObj(i -> "{name: t%d, location: /lake/t%1$d}".formatted(i))
            .collect(joining(", "));
    List<Dataset> declared =
        ContractParser.parse("{id: c, version: 1.0.0, outputs: [" + outputs + "]}", "c.yaml")
            .outputs();
    RecentMatches matches =
        new RecentMatches(
            new LocationIndex<>(declared, Dataset::location, StoragePaths.LOCAL), Depth.PARTITIONS);
    List<DatasetRef> written =
        IntStream.range(0, 2 * DECLARED)
            .mapToObj(i -> DatasetRef.of(StoragePaths.address("file", null, "/lake/t" + i), "orc"))
            .toList();

    IntStream.range(0, 10 * written.size())
        .parallel()
        .map(turn -> turn / 2 % written.size())
        .forEach(
            i ->
                assertThat(matches.find(written.get(i)).map(match -> match.first().name()))
                    .isEqualTo(i < DECLARED ? Optional.of("t" + i) : Optional.empty()));
  }
}
