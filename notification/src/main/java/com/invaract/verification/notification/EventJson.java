package com.invaract.verification.notification;

import com.invaract.contract.spi.Sha256;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.notification.spi.CanonicalJson;
import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON fields of each event. */
final class EventJson {
  private static final String EVENT_TYPE = "\"eventType\":";

  private EventJson() {}

  static String id(NotificationEvent event) {
    return Sha256.hex(CanonicalJson.text(fields(event)));
  }

  static String line(NotificationEvent event) {
    String json = CanonicalJson.text(fields(event));
    // "eventId" sorts just before "eventType". No key before that is the user's, and a quote inside
    // a string is escaped, so the first match is the event's own.
    int at = json.indexOf(EVENT_TYPE);
    return CanonicalJson.oneLine(
        json.substring(0, at) + "\"eventId\":\"" + Sha256.hex(json) + "\"," + json.substring(at));
  }

  private static Fields fields(NotificationEvent event) {
    JobInfo job = event.job();
    Fields fields =
        new Fields()
            .put("eventType", event.eventType())
            .put("schemaVersion", NotificationEvent.SCHEMA_VERSION)
            .put("timestamp", event.timestamp())
            .put("metadata", event.metadata())
            .put("job", job == null ? null : job(job))
            .put("runId", job == null ? null : job.runId());
    if (event instanceof ContractValidationEvent validation) {
      return link(validation.link(), validation(validation, fields));
    } else if (event instanceof WriteEvent write) {
      return link(write.link(), write(write, fields));
    } else if (event instanceof JobSummaryEvent summary) {
      return jobSummary(summary, fields);
    } else if (event instanceof ContractInferenceEvent inference) {
      return inference(inference, fields);
    }
    return dryRunSummary((DryRunSummaryEvent) event, fields);
  }

  private static Fields job(JobInfo job) {
    return new Fields()
        .put("engine", job.engine())
        .put("engineVersion", job.engineVersion())
        .putIfKnown("jobId", job.jobId())
        .putIfKnown("runId", job.runId())
        .putIfKnown("name", job.name())
        .putIfKnown("user", job.user())
        .put("startTimeMs", job.startTimeMs())
        .put("engineDetails", job.engineDetails())
        .put("attributes", job.attributes());
  }

  private static Fields validation(ContractValidationEvent event, Fields fields) {
    VerificationResult result = event.result();
    return fields
        .put("status", event.status())
        .put("contract", result.contract())
        .putIfKnown("contractDigest", event.contractDigest())
        .putIfKnown("failsJob", event.failsJob() ? true : null)
        .put("violations", each(result.violations(), ResultJson::violation))
        .put("unverifiableInputs", each(result.unverifiableInputs(), ResultJson::unverifiableInput))
        .put("dataQuality", each(result.dataQuality(), ResultJson::dataQuality))
        .put("roleConformance", each(result.roleConformance(), ResultJson::roleConformance))
        .put("fingerprints", ResultJson.fingerprints(result.fingerprints()));
  }

  private static Fields write(WriteEvent event, Fields fields) {
    CatalogIdentity catalog = event.catalog();
    return fields
        .put("contract", event.contract())
        .putIfKnown("contractDigest", event.contractDigest())
        .put("location", event.location())
        .put("format", event.format())
        .put("saveMode", event.saveMode())
        .put("operation", event.operation())
        .put("schema", each(event.schema(), EventJson::column))
        .put("partitionColumns", event.partitionColumns())
        .put("catalog", catalog == null ? null : catalog(catalog))
        .put("datasetType", event.datasetType())
        .put("durationMs", event.durationMs())
        .put("rowCount", event.rowCount())
        .put("bytesWritten", event.bytesWritten())
        .put("fileCount", event.fileCount())
        .put("deltaVersion", event.deltaVersion())
        .put("icebergSnapshotId", event.icebergSnapshotId())
        .putIfKnown("quarantinedRowCount", event.quarantinedRowCount())
        .put("runtimeViolations", each(event.runtimeViolations(), EventJson::runtimeViolation));
  }

  private static Fields link(@Nullable WriteLink link, Fields fields) {
    return link == null
        ? fields
        : fields
            .put("writeId", link.writeId())
            .put("target", dataset(link.target()))
            .put("inputs", each(link.inputs(), EventJson::dataset));
  }

  private static Fields dataset(WriteLink.LinkedDataset dataset) {
    return new Fields()
        .put("location", dataset.location())
        .putIfKnown("table", dataset.table())
        .putIfKnown("declared", dataset.declared());
  }

  private static Fields column(WriteEvent.Column column) {
    return new Fields()
        .put("name", column.name())
        .put("type", column.type())
        .put("nullable", column.nullable());
  }

  private static Fields catalog(CatalogIdentity catalog) {
    return new Fields()
        .put("technology", catalog.technology())
        .put("catalogName", catalog.catalogName())
        .put("location", catalog.location())
        .put("namespace", catalog.namespace())
        .put("table", catalog.table());
  }

  private static Fields runtimeViolation(WriteEvent.RuntimeViolation violation) {
    return new Fields()
        .put("field", violation.field())
        .put("constraint", violation.constraint())
        .put("rowCount", violation.rowCount());
  }

  private static Fields jobSummary(JobSummaryEvent event, Fields fields) {
    return fields
        .put("totalWrites", event.totalWrites())
        .put("checksPassed", event.checksPassed())
        .put("checksFailed", event.checksFailed())
        .put("checksWarned", event.checksWarned())
        .put("totalViolations", event.totalViolations())
        .put("durationMs", event.durationMs());
  }

  private static Fields inference(ContractInferenceEvent event, Fields fields) {
    return fields
        .put("status", event.status())
        .put("writeLocation", event.writeLocation())
        .put("contractYaml", event.contractYaml())
        .put("contractDigest", event.contractDigest())
        .put("reason", event.reason())
        .put("diagnostics", event.diagnostics())
        .put("selfCheck", event.selfCheck())
        .put("selfCheckViolations", each(event.selfCheckViolations(), ResultJson::violation))
        .put("fingerprints", ResultJson.fingerprints(event.fingerprints()));
  }

  private static Fields dryRunSummary(DryRunSummaryEvent event, Fields fields) {
    DryRunSummaryEvent.DraftReview review = event.review();
    if (review != null) {
      fields
          .put("selfCheck", review.selfCheck())
          .put("selfCheckViolations", each(review.selfCheckViolations(), ResultJson::violation))
          .put("diagnostics", review.diagnostics())
          .put("notes", review.notes());
    }
    return fields
        .put("statusCounts", event.statusCounts())
        .put("mergeStatus", event.mergeStatus())
        .put("mergedContractYaml", event.mergedContractYaml())
        .put("mergedContractDigest", event.mergedContractDigest())
        .put("mergeConflicts", event.mergeConflicts());
  }

  private static <T> List<Fields> each(List<T> items, Function<T, Fields> json) {
    return items.isEmpty() ? List.of() : items.stream().map(json).toList();
  }
}
