package com.invaract.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.invaract.contract.spi.PropertiesFiles;
import com.invaract.enforcement.spi.Settings;
import com.invaract.verification.notification.testing.EventSchema;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Programs and files that worked with a release work with this build. */
class ReleasesTest {
  static List<Path> releases() {
    return Snapshot.releases();
  }

  @ParameterizedTest
  @MethodSource("releases")
  void keepsEveryPublicClassAndMember(Path release) throws IOException {
    assertThat(Snapshot.read(release.resolve("api.txt")).lostIn(PublicApi.describe())).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("releases")
  void keepsEveryCommandAndFlag(Path release) throws IOException {
    assertThat(Snapshot.read(release.resolve("flags.txt")).lostIn(CommandLineUsage.describe()))
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("releases")
  void keepsEverySetting(Path release) throws IOException {
    Map<String, String> given =
        PropertiesFiles.parse(Files.readString(release.resolve("settings.properties")), "settings");

    assertThat(given).isNotEmpty();
    assertThat(new Settings(given, key -> key, List.of()).faults()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("releases")
  void readsContractsAndPoliciesAsTheReleaseDid(Path release) throws IOException {
    assertThat(Snapshot.read(release.resolve("values.txt")).lostIn(StoredFiles.describe(release)))
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("releases")
  void eventsAreValidAgainstTheSchema(Path release) throws IOException {
    for (Path file : Snapshot.filesIn(release.resolve("events"))) {
      assertThat(Files.readAllLines(file)).isNotEmpty().allSatisfy(EventSchema::valid);
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void reportsOnEventsAsTheReleaseDid(Path release) throws IOException {
    StringWriter out = new StringWriter();
    CommandLineUsage.commandLine()
        .setOut(new PrintWriter(out))
        .execute("report", "--format", "json", release.resolve("events").toString());

    ObjectMapper json = new ObjectMapper();
    JsonNode released = json.readTree(release.resolve("report.json").toFile());
    if (release.endsWith("0.1.0")) {
      released.findValues("findings").forEach(ReleasesTest::putMissingOutputsLast);
    }
    assertHolds(json.readTree(out.toString()), released);
  }

  /** Release 0.1.0 listed them before the stopped write that was their cause. */
  private static void putMissingOutputsLast(JsonNode findings) {
    List<JsonNode> ordered = new ArrayList<>();
    findings.forEach(ordered::add);
    ordered.sort(
        Comparator.comparing(found -> found.path("type").asText().equals("MISSING_OUTPUT")));
    ((ArrayNode) findings).removeAll().addAll(ordered);
  }

  @Test
  void noticesAChangedSignatureAndANewAbstractMethod() {
    Snapshot released = new Snapshot(Map.of("Sink", PublicApi.describe(Released.Sink.class)));
    Snapshot changed = new Snapshot(Map.of("Sink", PublicApi.describe(Changed.Sink.class)));

    assertThat(released.lostIn(changed))
        .containsExactly("Sink: must be given [send]", "Sink: public abstract void send(int)");
  }

  interface Released {
    interface Sink {
      void send(int event);
    }
  }

  interface Changed {
    interface Sink {
      void send(long event);

      void close();
    }
  }

  /** An object may have gained keys. */
  private static void assertHolds(JsonNode now, JsonNode released) {
    if (released.isObject()) {
      released
          .properties()
          .forEach(entry -> assertHolds(now.path(entry.getKey()), entry.getValue()));
    } else if (released.isArray()) {
      assertThat(now).hasSameSizeAs(released);
      for (int i = 0; i < released.size(); i++) {
        assertHolds(now.get(i), released.get(i));
      }
    } else {
      assertThat(now).isEqualTo(released);
    }
  }
}
