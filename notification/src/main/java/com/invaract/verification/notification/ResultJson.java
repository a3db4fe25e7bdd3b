package com.invaract.verification.notification;

import com.invaract.verification.DataQuality;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.RoleConformance;
import com.invaract.verification.UnverifiableInput;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON fields of the parts of a {@link VerificationResult}. */
final class ResultJson {
  private ResultJson() {}

  static Fields violation(Violation violation) {
    return new Fields()
        .put("type", violation.type())
        .put("message", violation.message())
        .put("remediation", violation.remediation())
        .putIfKnown("location", violation.location())
        .putIfKnown("column", violation.column())
        .putIfKnown("expected", violation.expected())
        .putIfKnown("actual", violation.actual())
        .putIfKnown("rule", violation.rule())
        .putIfKnown("source", violation.position().isKnown() ? violation.position() : null);
  }

  static Fields unverifiableInput(UnverifiableInput input) {
    return new Fields()
        .put("inputName", input.inputName())
        .put("inputLocation", input.inputLocation())
        .put("unknownNodeTypes", input.unknownNodeTypes());
  }

  static Fields dataQuality(DataQuality entry) {
    return new Fields()
        .put("field", entry.field())
        .put("constraint", entry.constraint())
        .put("verdict", entry.verdict())
        .put("guarded", entry.guarded());
  }

  static Fields roleConformance(RoleConformance entry) {
    return new Fields()
        .put("dataset", entry.dataset())
        .put("datasetType", entry.datasetType())
        .put("verdict", entry.verdict())
        .put("detail", entry.detail());
  }

  static @Nullable Fields fingerprints(@Nullable Fingerprints fingerprints) {
    if (fingerprints == null) {
      return null;
    }
    Map<String, Fields> inputs = new HashMap<>();
    fingerprints.inputs().forEach((location, hash) -> inputs.put(location, hash(hash)));
    Map<String, Fields> outputs = new HashMap<>();
    fingerprints.outputs().forEach((column, output) -> outputs.put(column, output(output)));
    Fingerprints.Hash rowMutation = fingerprints.rowMutation();
    return new Fields()
        .put("version", fingerprints.version())
        .put("overall", hash(fingerprints.overall()))
        .put("inputs", inputs)
        .put("outputs", outputs)
        .put("rowMutation", rowMutation == null ? null : hash(rowMutation));
  }

  private static Fields output(Fingerprints.Output output) {
    return new Fields()
        .put("expression", hash(output.expression()))
        .put("lineage", hash(output.lineage()))
        .put("combined", hash(output.combined()))
        .put("nonDeterministic", output.nonDeterministic());
  }

  private static Fields hash(Fingerprints.Hash hash) {
    return new Fields()
        .put("version", hash.version())
        .put("algorithm", hash.algorithm())
        .put("value", hash.value());
  }
}
