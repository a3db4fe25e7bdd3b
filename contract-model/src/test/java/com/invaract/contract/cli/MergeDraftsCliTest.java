package com.invaract.contract.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.Dataset;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeDraftsCliTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private void draft(String file, String location, String type) throws IOException {
    Files.writeString(
        folder.resolve(file),
        "{id: d, version: 0.1.0, outputs: [{name: o, location: %s, schema: {fields: [{name: id, type: %s}]}}]}"
            .formatted(location, type));
  }

  private int run(String args) {
    List<String> words =
        Stream.of(args.split(" ")).map(arg -> arg.replace("DIR", folder.toString())).toList();
    return MergeDraftsCli.run(
        words, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
  }

  @Test
  void printsTheContract() throws IOException {
    draft("1.yaml", "/a", "long");
    draft("2.yml", "/b", "long");
    assertThat(run("DIR")).isZero();
    Contract merged = ContractParser.parse(out.toString(UTF_8), "out");
    assertThat(merged.reference()).isEqualTo("merged_contract@0.1.0");
    assertThat(merged.outputs()).extracting(Dataset::name).containsExactly("a", "b");
  }

  @Test
  void leavesTheOutputAloneOnAConflictAndNeverMergesIt() throws IOException {
    Path merged = folder.resolve("merged.yaml");
    draft("1.yaml", "/a", "long");
    assertThat(run("--id=job --version 1.10 --output DIR/merged.yaml DIR")).isZero();
    draft("2.yaml", "/a", "string");
    assertThat(run("--output DIR/merged.yaml DIR")).isEqualTo(1);
    assertThat(ContractParser.parse(merged).reference()).isEqualTo("job@1.10");
    assertThat(err.toString(UTF_8)).contains("2.yaml:1: output /a", "1.yaml:1");
    draft("1.yaml", "/a", "string");
    assertThat(run("--output DIR/merged.yaml DIR")).isZero();
    assertThat(out.size()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "--ouput x DIR, did you mean '--output'",
    "DIR --id, --id needs a value",
    "--id x, at least one draft",
    "--version one DIR, one",
    "DIR/none.yaml, no such file",
    "--output DIR DIR, can't be written"
  })
  void explainsMisuse(String args, String message) throws IOException {
    draft("1.yaml", "/a", "long");
    assertThat(run(args)).isEqualTo(2);
    assertThat(err.toString(UTF_8)).contains(message);
  }
}
