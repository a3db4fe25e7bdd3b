package com.invaract.beam;

import static com.invaract.verification.ViolationType.OUTPUT_FORMAT_MISMATCH;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.beam.internal.run.BeamSdk;
import com.invaract.beam.internal.run.BeamSettings;
import com.invaract.beam.testing.BeamJob;
import com.invaract.beam.testing.Orders;
import com.invaract.verification.notification.testing.Checkout;
import com.invaract.verification.spi.Capability;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BeamManualTest {
  @RegisterExtension final BeamJob job = new BeamJob();

  static String block(String language) throws IOException {
    Matcher block =
        Pattern.compile("(?s)```" + language + "\n(.*?)```")
            .matcher(Files.readString(Checkout.file("docs/beam.md")));
    assertThat(block.find()).isTrue();
    return block.group(1);
  }

  @Test
  void theCommandsOptionsRunAPipelineUnderTheContract() throws IOException {
    job.file("export.yaml", block("yaml"));
    Pattern.compile("--(\\w+)=(\\S+)")
        .matcher(
            block("sh")
                .replace("/etc/contracts", "$D")
                .replace("/data/raw", "$IN")
                .replace("/data/export", "$OUT")
                .replace("'", ""))
        .results()
        .forEach(option -> job.option(option.group(1), option.group(2)));

    job.with("checkOnly")
        .rejects(Orders.copyTo(job.out()), OUTPUT_FORMAT_MISMATCH, UNVERIFIABLE_WRITE);
    job.passes(
        pipeline -> {
          PCollection<Row> orders = Orders.rows(pipeline);
          orders.apply(Orders.toCsv(job.out()));
          orders.apply("LogCount", Count.globally());
        });
  }

  @Test
  void theManualListsEveryOption() throws IOException {
    assertThat(
            Files.readString(Checkout.file("docs/beam.md"))
                + Files.readString(Checkout.file("docs/settings.md")))
        .contains(BeamSettings.KEYS.stream().map(key -> "`" + key).toList());
  }

  /**
   * Spark's column is held by the shared cases, in which Spark reports no feature as unsupported.
   */
  @Test
  void theTableOfEnginesSaysWhatEachSdkLacks() throws IOException {
    List<String> expected = new ArrayList<>();
    for (Capability capability : Capability.values()) {
      expected.add(
          Stream.of(BeamSdk.values())
              .map(sdk -> sdk.lacking().containsKey(capability) ? "no" : "yes")
              .collect(joining(" | ", "| `" + capability.id() + "` | yes | ", " |")));
    }

    assertThat(Files.readAllLines(Checkout.file("docs/engines.md")))
        .filteredOn(line -> line.matches("\\| `\\w+\\.\\w+` .*"))
        .extracting(line -> line.replaceFirst("` \\|[^|]*\\|", "` |"))
        .containsExactlyElementsOf(expected);
  }
}
