package com.invaract.verification.notification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.contract.DatasetType;
import com.invaract.contract.spi.Sha256;
import com.invaract.verification.DataQuality;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.RoleConformance;
import com.invaract.verification.UnverifiableInput;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.testing.EventSchema;
import com.invaract.verification.notification.testing.Events;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaId;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EventJsonTest {
  private static final Path EXAMPLES = Path.of("../schemas/notification/v1/examples");

  /** Text on which writers of JSON differ. */
  static NotificationEvent awkward() {
    Map<String, Object> metadata = new HashMap<>();
    metadata.put(
        "\uFF5E", "quote \" slash / back \\ \b\f\n\r\t \u0000 \u001f \u007f é \u0085\u2028\u2029");
    metadata.put("😀", List.of("😀", Map.of("eventType", "x", "eventId", "y"), 1.10, 7, true));
    metadata.put("\uD83D", "half \uD83D");
    metadata.put("A", null);
    return new ContractValidationEvent(
        1,
        Events.JOB,
        metadata,
        ContractValidationEvent.Status.PASSED,
        VerificationResult.of("\"eventType\":", List.of()));
  }

  @Test
  void aFailedCheckIsSpeltExactlySo() {
    NotificationEvent event = Events.check(ContractValidationEvent.Status.FAILED);
    assertThat(event.toJson())
        .isEqualTo(
            """
        {"contract":"orders_daily@1.2.0","dataQuality":[],"eventId":"%s","eventType":"CONTRACT_VALIDATION",\
        "fingerprints":null,"job":{"attributes":{"dag":"daily"},"engine":"spark","engineDetails":\
        {"deployMode":"client","master":"local[2]"},"engineVersion":"3.5.7","jobId":"orders_nightly",\
        "name":"orders","runId":"local-1767225600500","startTimeMs":1767225600000,"user":"etl"},\
        "metadata":{"owner":"sales"},"roleConformance":[],"runId":"local-1767225600500","schemaVersion":1,\
        "status":"FAILED","timestamp":1767225609000,"unverifiableInputs":[],"violations":[{"actual":"string",\
        "column":"total","expected":"long","location":"file:/lake/totals","message":"'total' is a string, not a long",\
        "remediation":"Cast 'total' to long.","source":"contract.yaml:12","type":"OUTPUT_FIELD_TYPE_MISMATCH"}]}\
        """
                .formatted(event.eventId()));
  }

  @Test
  void theIdIsTheOneThatPythonComputesFromTheParsedJson() {
    String line =
        new String(awkward().toJson().getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);

    assertThat(line).doesNotContainPattern("\\R");
    assertThat(EventSchema.valid(line).get("eventId").asText())
        .isEqualTo(awkward().eventId())
        .isEqualTo("41c990ff6481478653dfe97a22af311e113d7562451360e2dc440a61fb8f6d6e");
  }

  @Test
  void everyPartOfAResultIsWritten() {
    Fingerprints.Hash hash = new Fingerprints.Hash(1, "SHA-256", "ab");
    VerificationResult result =
        new VerificationResult(
            Events.CONTRACT,
            Stream.of(ViolationType.values())
                .map(type -> Violation.of(type, "m", "r").withRule("rule"))
                .toList(),
            List.of(new UnverifiableInput("orders", "/lake/orders", List.of("LogicalRDD"))),
            Stream.of(DataQuality.Verdict.values())
                .map(verdict -> new DataQuality("total", DataQuality.NOT_NULL, verdict, true))
                .toList(),
            Stream.of(RoleConformance.Verdict.values())
                .map(verdict -> new RoleConformance("orders", DatasetType.CONTROL, verdict, "d"))
                .toList(),
            new Fingerprints(
                1,
                hash,
                Map.of("/lake/orders#0", hash),
                Map.of("total", new Fingerprints.Output(hash, hash, hash, true)),
                hash));
    JsonNode event =
        EventSchema.valid(
            new ContractValidationEvent(
                    1, Events.JOB, Map.of(), ContractValidationEvent.Status.WARNED, result)
                .toJson());

    assertThat(event.at("/violations/0").fieldNames())
        .toIterable()
        .containsExactly("message", "remediation", "rule", "type");
    assertThat(event.at("/unverifiableInputs/0/unknownNodeTypes/0").asText())
        .isEqualTo("LogicalRDD");
    assertThat(event.at("/dataQuality/2").toString())
        .isEqualTo(
            "{\"constraint\":\"notNull\",\"field\":\"total\",\"guarded\":true,\"verdict\":\"NotGuaranteed\"}");
    assertThat(event.at("/fingerprints/outputs/total/lineage/value").asText()).isEqualTo("ab");
  }

  @Test
  void aWriteKeepsItsUnknownsAsNullsAndItsSnapshotIdWhole() {
    JobInfo bare = new JobInfo("spark", "3.5.7", null, null, null, null, 0, Map.of(), Map.of());
    JsonNode event =
        EventSchema.valid(
            new WriteEvent(
                    1,
                    bare,
                    Map.of(),
                    null,
                    "t",
                    null,
                    null,
                    "merge",
                    List.of(),
                    List.of("bucket(2, id)"),
                    null,
                    null,
                    0,
                    null,
                    null,
                    null,
                    null,
                    Long.MAX_VALUE,
                    List.of(new WriteEvent.RuntimeViolation("total", "notNull", 2)))
                .toJson());

    assertThat(List.of("saveMode", "catalog", "rowCount", "deltaVersion"))
        .allMatch(field -> event.get(field).isNull());
    assertThat(event.get("job").has("jobId")).isFalse();
    assertThat(event.get("icebergSnapshotId").longValue()).isEqualTo(Long.MAX_VALUE);
    assertThat(event.at("/runtimeViolations/0/rowCount").longValue()).isEqualTo(2);
  }

  @Test
  void dryRunEventsDigestTheirDrafts() {
    JsonNode merged =
        EventSchema.valid(
            new DryRunSummaryEvent(
                    1,
                    Events.JOB,
                    Map.of(),
                    Map.of("INFERRED", 1L),
                    DryRunSummaryEvent.MergeStatus.MERGED,
                    "abc",
                    List.of())
                .toJson());
    JsonNode none =
        EventSchema.valid(
            new DryRunSummaryEvent(
                    1,
                    Events.JOB,
                    Map.of(),
                    Map.of(),
                    DryRunSummaryEvent.MergeStatus.NO_DRAFTS,
                    null,
                    List.of())
                .toJson());

    assertThat(merged.get("mergedContractDigest").asText())
        .isEqualTo("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    assertThat(none.get("mergedContractDigest").isNull()).isTrue();
    assertThat(none.get("statusCounts").toString()).isEqualTo("{\"NO_WRITES_OBSERVED\":1}");
    assertThat(ContractInferenceEvent.Status.values())
        .allSatisfy(status -> EventSchema.valid(Events.inference(status).toJson()));
  }

  @Test
  void theSchemaIsWellFormedAndRefusesABrokenEvent() {
    assertThat(
            JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                .getSchema(SchemaLocation.of(SchemaId.V202012))
                .validate(EventSchema.published()))
        .isEmpty();
    assertThatThrownBy(
            () ->
                EventSchema.valid(
                    Events.write(3).toJson().replace("\"rowCount\":3", "\"rowCount\":\"3\"")))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void theExamplesCoverEveryTypeAndAreUnedited() throws IOException {
    Set<String> types = new HashSet<>();
    try (Stream<Path> files = Files.list(EXAMPLES)) {
      for (Path file : files.toList()) {
        JsonNode event = EventSchema.valid(Files.readString(file));
        String id = event.get("eventId").asText();
        assertThat(Sha256.hex(event.toString().replace("\"eventId\":\"" + id + "\",", "")))
            .as("%s", file)
            .isEqualTo(id);
        types.add(event.get("eventType").asText());
      }
    }
    assertThat(types).hasSameSizeAs(NotificationEvent.class.getPermittedSubclasses());
  }
}
