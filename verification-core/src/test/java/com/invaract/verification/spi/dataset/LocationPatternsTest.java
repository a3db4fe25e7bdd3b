package com.invaract.verification.spi.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.verification.spi.dataset.LocationIndex.Depth;
import com.invaract.verification.spi.dataset.LocationIndex.Match;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocationPatternsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /e/t_*                | /e/t_1                 | true
          /e/t_*                | /e/t_                  | true
          /e/t_*                | /e/t_1/dt=1            | true
          /e/t_*                | /e/t_1/other           | false
          /e/t_*                | /x/e/t_1               | false
          /e/t_*                | /e/T_1                 | false
          /e/*                  | /e                     | false
          /e/**                 | /e                     | true
          /e/**                 | /e/a/b/c               | true
          /e/**                 | /ee/a                  | false
          /e/**/z               | /e/z                   | true
          /e/**/z               | /e/a/b/z               | true
          /e/**/z               | /e/az                  | false
          e/t_*                 | /x/e/t_1               | true
          e/t_*                 | /xe/t_1                | false
          lake*                 | s3://lake1             | false
          s3a://lake-*/t        | s3://lake-eu/t         | true
          s3://lake/t_{date}    | s3://pond/t_20261225   | false
          /e/{date}/t           | /e/2026/12/25/t        | true
          /e/${date}            | /e/$20261225           | false
          /e/{id}               | /e/0123456789abcdef    | true
          /e/{id}               | /e/deadbeef            | false
          DW.Snap_{date}        | c.dw.SNAP_2026_12_25   | true
          dw.snap_{date}        | c.dw.snap_v2           | false
          dw.*                  | c.dw.t                 | true
          dw.*                  | c.dw.inner.t           | false
          dw.*                  | /warehouse/dw.db       | false
          t_*                   | c.t_1.other            | false
          orders_*.csv          | /in/orders_1.csv       | true
          jdbc:h2:mem:a/t_{date} | jdbc:h2:mem:a/T_20261225 | true
          jdbc:h2:mem:a/t_*     | jdbc:h2:mem:b/t_1      | false
          kafka://h:1/orders.*  | kafka://h:1/orders.eu  | true
          kafka://h:1/orders.*  | kafka://g:1/orders.eu  | false
          """)
  void matchesAWrite(String pattern, String location, boolean matches) {
    assertThat(find(List.of(pattern), location, Depth.PARTITIONS).isPresent()).isEqualTo(matches);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-12-25",
        "20261225",
        "2026_12_25",
        "2026/12/25",
        "2026.12.25",
        "2027/1/2",
        "25-12-2026",
        "2028-02-29",
        "2026122523",
        "2026/12/25/23",
        "20261225_235959",
        "20261225T235959Z",
        "2026-12-25 10:30:00.123456",
        "2026-12-25T10%3A30%3A00",
        "2026-12-25T00:00:00+00:00",
        "20261225103000123",
        "1798215834",
        "1798215834123",
        "1798215834.123456",
        "1798215834123456789"
      })
  void aDateIsMatchedAndDrafted(String date) {
    assertThat(find(List.of("/e/t_{date}"), "/e/t_" + date, Depth.PARTITIONS)).isPresent();
    assertThat(LocationPatterns.generalize("/e/t_" + date + ".csv")).isEqualTo("/e/t_{date}.csv");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "v2",
        "2026",
        "12345678",
        "20261325",
        "2026-02-29",
        "2026-12_25",
        "202612250",
        "120261225",
        "123456789012",
        "2024.1.2"
      })
  void otherDigitsAreNoDate(String digits) {
    assertThat(find(List.of("/e/*{date}"), "/e/t_" + digits, Depth.PARTITIONS)).isEmpty();
    assertThat(LocationPatterns.generalize("/e/t_" + digits)).isEqualTo("/e/t_" + digits);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /l/orders    | /l/*       | /l/orders
          orders       | /l/order*  | /l/orders
          /l/orders    | /l/**      | /l/orders/dt=1/part-0
          /l/orders    | /l/*/*     | /l/orders/part-0
          /l/*         | /l/**      | /l/orders
          /l/*         | /l         | /l/orders
          /l           | /l/*       | /l/dt=1
          /l/a/**      | /l/**      | /l/a/b
          /l/t_{date}  | /l/t_*     | /l/t_20261225
          /l/t_eu_*    | /l/t_*     | /l/t_eu_1
          t_20261225   | dw.t_{date} | c.dw.t_20261225
          dw.t_*       | dw.*       | c.dw.t_1
          """)
  void theMostSpecificWins(String winner, String loser, String read) {
    for (List<String> order : List.of(List.of(winner, loser), List.of(loser, winner))) {
      assertThat(find(order, read, Depth.ANYTHING).orElseThrow().declarations())
          .containsExactly(winner);
    }
    assertThat(find(List.of(loser), read, Depth.ANYTHING)).isPresent();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /e/t_*      | /e/t_eu_*   | true
          /e/t_eu_*   | /e/t_*      | false
          /e/*        | /e/{id}     | true
          /e/*        | /e/{date}   | false
          /e/*        | /e/**       | false
          /e/**       | /e/{date}/* | true
          /e/**       | /e/**       | true
          /e/{date}   | /e/{date}   | true
          /e/{date}   | /e/*        | false
          dw.t_*      | DW.t_{date} | true
          dw.t_{date} | dw.t_{date} | true
          s3://l/*    | s3a://l/a/  | true
          ${lake}/*   | ${lake}/a   | true
          /e/a        | /e/a/b      | false
          """)
  void coversWhatItMatchesWhole(String pattern, String other, boolean covers) {
    assertThat(LocationPatterns.covers(pattern, other)).isEqualTo(covers);
  }

  @Test
  void aGeneralizedLocationMatchesItselfAndTomorrows() {
    List<String> formats = List.of("yyyy-MM-dd", "yyyyMMdd", "yyyy_MM_dd_HH", "yyyyMMdd'T'HHmmss");
    List<String> shapes =
        List.of(
            "/in/v2/%s/x/%s",
            "s3://lake-20260101/feed%s_x/%s.csv", "dw.t_%s_x_%s", "jdbc:h2:mem:a/s.t_%s_x_%s");
    Random random = new Random(7);
    for (int i = 0; i < 500; i++) {
      DateTimeFormatter format =
          DateTimeFormatter.ofPattern(formats.get(random.nextInt(4)), Locale.ROOT);
      String shape = shapes.get(random.nextInt(4));
      String dash = List.of("-", "_", "").get(random.nextInt(3));
      List<String> days =
          IntStream.range(0, 2)
              .mapToObj(
                  day ->
                      shape.formatted(
                          format.format(
                              LocalDateTime.of(2020, 1, 1, 0, 0)
                                  .plusSeconds(random.nextInt(400_000_000))),
                          new UUID(random.nextLong(), random.nextLong())
                              .toString()
                              .replace("-", dash)))
              .toList();
      String pattern = LocationPatterns.generalize(days.get(0));
      assertThat(pattern).isEqualTo(shape.formatted("{date}", "{id}"));
      for (String day : days) {
        assertThat(find(List.of(pattern), day, Depth.PARTITIONS)).as(day).isPresent();
        assertThat(LocationPatterns.covers(pattern, day)).as(day).isTrue();
      }
    }
  }

  @Test
  void aDateInSeveralDirectoriesIsLeftOpen() {
    String pattern = LocationPatterns.generalize("/l/v=2/year=2026/Month=12/day=25/hour=9/orders");

    assertThat(pattern).isEqualTo("/l/v=2/year=*/Month=*/day=*/hour=*/orders");
    assertThat(
            find(
                List.of(pattern),
                "/l/v=2/year=2027/Month=1/day=02/hour=23/orders",
                Depth.PARTITIONS))
        .isPresent();
  }

  @Test
  void anyGeneralizedTextMatchesItself() {
    List<String> pieces =
        List.of(
            "2026", "12", "25", "20261225", "abcdef", "0", "-", "_", "/x", "/1", "T", "$", "x.");
    Random random = new Random(7);
    for (int i = 0; i < 3000; i++) {
      StringBuilder text = new StringBuilder(i % 2 == 0 ? "/t" : "t");
      random.ints(8, 0, pieces.size()).forEach(piece -> text.append(pieces.get(piece)));
      String location = i % 2 == 0 ? text.toString() : text.toString().replace("/", "");
      assertThat(find(List.of(LocationPatterns.generalize(location)), location, Depth.PARTITIONS))
          .as(location)
          .isPresent();
    }
  }

  @Test
  void manyStarsAndManyPatternsAreMatchedInOnePass() {
    assertThat(find(List.of("/" + "*a".repeat(60) + "b"), "/" + "a".repeat(500), Depth.ANYTHING))
        .isEmpty();
    List<String> patterns = IntStream.range(0, 10_000).mapToObj(n -> "/l/{date}/*_" + n).toList();
    assertThat(find(patterns, "/l/2026/12/25/t_77/dt=1", Depth.PARTITIONS))
        .contains(new Match<>(List.of("/l/{date}/*_77"), List.of("dt=1")));
  }

  @Test
  void scratchOverridesOnlyAPatternThatIsWider() {
    ScratchArea scratch = new ScratchArea(List.of("/e/_tmp_*", "dw.t_tmp"), StoragePaths.LOCAL);
    DatasetRef directory = DatasetRef.of(address("/e/_tmp_1"), null);
    assertThat(scratch.overrides("/e/*", directory)).isTrue();
    assertThat(scratch.overrides("/e/_tmp_*", directory)).isFalse();
    assertThat(scratch.overrides("/e/_tmp_1", directory)).isFalse();
    assertThat(scratch.overrides("dw.t_*", DatasetRef.of(address("c.dw.t_tmp"), null))).isTrue();
  }

  private static Optional<Match<String>> find(List<String> declared, String location, Depth depth) {
    return new LocationIndex<>(declared, text -> text, StoragePaths.LOCAL)
        .find(DatasetRef.of(address(location), null), depth);
  }

  private static Address address(String text) {
    Location location = Locations.parse(text);
    if (location instanceof Location.Uri uri) {
      return uri.address();
    }
    if (location instanceof Location.Jdbc jdbc) {
      return jdbc.address();
    }
    if (location instanceof Location.Topic topic) {
      return new Address.Topic(topic.servers(), topic.name(), false);
    }
    return location instanceof Location.Name name
        ? new Address.Table(name.table())
        : StoragePaths.address("file", null, text);
  }
}
