package com.invaract.verification.internal.structure;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.ContractParser;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.dataset.StoragePaths;
import com.invaract.verification.spi.declared.Declarations;
import com.invaract.verification.spi.declared.DirectoryReach;
import com.invaract.verification.spi.facts.Cleanup;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectoryReachTest {
  private int listed;

  /** Every directory has the entry {@code out}, and the table {@code db.t} is at {@code /w/t}. */
  private final DirectoryReach.Lookup lookup =
      new DirectoryReach.Lookup() {
        @Override
        public Set<String> entries(Address.Storage directory) {
          return Set.of("out");
        }

        @Override
        public boolean mayHoldTables(Address.Storage directory) {
          listed++;
          return true;
        }

        @Override
        public boolean resolves(List<String> name, CatalogIdentity table) {
          return name.equals(List.of("db", table.table()));
        }

        @Override
        public Optional<DatasetRef> table(List<String> name) {
          return Optional.of(name)
              .filter(List.of("db", "t")::equals)
              .map(
                  found ->
                      new DatasetRef(
                          List.of(at("file:/w/t"), new Address.Table(found)), "delta", null));
        }
      };

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /a/b/c      | DIRECTORY     | file:/a         |           | file:/a/b/c
          /a/b/c      | DIRECTORY     | file:/          |           | file:/a/b/c
          /a/bc       | DIRECTORY     | file:/a/b       |           |
          /a/bc       | PATH_PREFIX   | file:/a/b       |           | file:/a/bc
          /a/b        | DIRECTORY     | s3://x/a        |           |
          s3a://x/a/b | DIRECTORY     | s3://x/a        |           | s3://x/a/b
          s3a://x/a/b | DIRECTORY     | s3://y/a        |           |
          /a          | DIRECTORY     | file:/a/dt=1    |           | file:/a
          /a          | DIRECTORY     | file:/a/tmp     |           |
          /a          | VISIBLE_FILES | file:/a/data    |           | file:/a
          /a/_bad     | VISIBLE_FILES | file:/a         |           |
          /a/_bad     | DIRECTORY     | file:/a         |           | file:/a/_bad
          /a          | VISIBLE_FILES | file:/a/t       | file:/a/t |
          /a          | VISIBLE_FILES | file:/a         | file:/a/t | file:/a
          /a/dt=1     | VISIBLE_FILES | file:/a         | file:/a   |
          /a/b        | VISIBLE_FILES | file:/a         | file:/a   | file:/a/b
          data/x      | DIRECTORY     | file:/job/data  |           | file:/job/data/x
          data/x      | DIRECTORY     | file:/job/other |           |
          out         | DIRECTORY     | file:/job       |           | file:/job/out
          /a/t_*      | DIRECTORY     | file:/a         |           | file:/a/t_*
          /a/t_*      | DIRECTORY     | file:/a/t_1/d=1 |           | file:/a/t_1
          /a/t_*      | DIRECTORY     | file:/a/u       |           |
          /a/m/**     | DIRECTORY     | file:/a         |           | file:/a/m
          /a/*/out    | DIRECTORY     | file:/a/x       |           | file:/a/x/out
          /a/*/other  | DIRECTORY     | file:/a/x       |           |
          /a/**/other | DIRECTORY     | file:/a/x       |           |
          o*          | DIRECTORY     | file:/job       |           | file:/job/out
          db.t        | DIRECTORY     | file:/w         |           | file:/w/t
          db.t        | DIRECTORY     | file:/v         |           |
          db.t        | VISIBLE_FILES | file:/w/t       | file:/w/t |
          """)
  void findsWhatLosesFiles(
      String location, Cleanup.Extent extent, String directory, String owner, String reached) {
    String contract =
        "{id: c, version: 1.0.0, outputs: [{name: o, location: '%s', schema: {fields: [{name: a, type: int}]}}]}";
    Declarations declared =
        new Declarations(
            ContractParser.parse(contract.formatted(location), "c.yaml"), StoragePaths.LOCAL);
    Cleanup cleanup =
        new Cleanup(
            at(directory), extent, owner == null ? null : DatasetRef.of(at(owner), "delta"));

    assertThat(
            declared.reach().withLookup(cleanup, lookup).stream()
                .map(DatasetRef::location)
                .collect(joining(" ")))
        .isEqualTo(reached == null ? "" : reached);
  }

  @ParameterizedTest
  @CsvSource({
    "db.t, file:/w/o/t, 0, file:/w/o/t",
    "db.t, file:/w/t,   0, ",
    "db.u, file:/w/t,   1, ",
    "t,    file:/w/t,   1, ",
    "db.*, file:/w/t,   1, "
  })
  void anOverwriteIsListedOnlyForATableThatItDoesNotRead(
      String input, String readFrom, int listings, String reached) {
    String contract =
        """
        {id: c, version: 1.0.0, inputs: [{name: i, location: '%s', %s}], outputs: [{name: o, location: /w/o, %2$s}]}"""
            .formatted(input, "schema: {fields: [{name: a, type: int}]}");
    Declarations declared =
        new Declarations(ContractParser.parse(contract, "c.yaml"), StoragePaths.LOCAL);
    DatasetRef table =
        new DatasetRef(
            List.of(at(readFrom), new Address.Table(List.of("spark_catalog", "db", "t"))),
            "parquet",
            new CatalogIdentity("hive", "spark_catalog", null, List.of("db"), "t"));
    Address.Storage output = at("file:/w/o");

    List<DatasetRef> found =
        declared
            .reach()
            .belowOutput(
                DatasetRef.of(output, "parquet"),
                List.of(new Read(table, List.of())),
                Cleanup.of(output),
                lookup);

    assertThat(found.stream().map(DatasetRef::location).collect(joining(" ")))
        .isEqualTo(reached == null ? "" : reached);
    assertThat(listed).isEqualTo(listings);
  }

  private static Address.Storage at(String text) {
    URI uri = URI.create(text);
    return StoragePaths.address(uri.getScheme(), uri.getAuthority(), uri.getPath());
  }
}
