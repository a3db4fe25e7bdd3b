package com.invaract.enforcement.internal.openlineage;

import com.invaract.enforcement.spi.Engine;
import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The scheduler's run that started this job. */
final class ParentRun {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");
  private static final String UUID_FORM = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
  private static final Pattern ID = Pattern.compile("(.+)/([^/]+)/(" + UUID_FORM + ")");

  private ParentRun() {}

  /** The body of the facet, from the engine's OpenLineage settings or else the environment. */
  static Optional<Fields> of(Engine engine, String namespace) {
    return named(engine, namespace, "parent", "OPENLINEAGE_PARENT_ID")
        .map(
            parent ->
                parent.putIfKnown(
                    "root",
                    named(engine, namespace, "rootParent", "OPENLINEAGE_ROOT_PARENT_ID")
                        .orElse(null)));
  }

  private static Optional<Fields> named(
      Engine engine, String ownNamespace, String prefix, String variable) {
    Map<String, String> settings = engine.openLineageSettings();
    String runId = settings.get(prefix + "RunId");
    if (runId != null) {
      String name = settings.getOrDefault(prefix + "JobName", "").strip();
      String namespace = settings.getOrDefault(prefix + "JobNamespace", ownNamespace);
      if (runId.strip().matches(UUID_FORM) && !name.isEmpty()) {
        return Optional.of(run(namespace.strip(), name, runId.strip()));
      }
      LOG.warn(
          "OpenLineage events name no parent: {}RunId must be a UUID, and {}JobName must be set",
          prefix,
          prefix);
      return Optional.empty();
    }
    String id = engine.environment().getOrDefault(variable, "").strip();
    Matcher parts = ID.matcher(id);
    if (parts.matches()) {
      return Optional.of(run(parts.group(1), parts.group(2), parts.group(3)));
    }
    if (!id.isEmpty()) {
      LOG.warn("OpenLineage events name no parent: {} must be namespace/job/UUID", variable);
    }
    return Optional.empty();
  }

  private static Fields run(String namespace, String job, String runId) {
    return new Fields()
        .put("run", new Fields().put("runId", runId))
        .put("job", new LineageName(namespace, job).toJson());
  }
}
