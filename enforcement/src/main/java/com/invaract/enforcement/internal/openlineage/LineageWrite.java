package com.invaract.enforcement.internal.openlineage;

import com.invaract.enforcement.spi.WriteMetrics;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an event says of one checked write. It refers to no plan, since it is kept until the write
 * completes, and for as long as a stream runs.
 *
 * @param described the target's facets for when the write happens
 * @param result null in a dry run
 * @param opaqueSteps the kinds of step that hide what they read, so that lineage may be missing
 */
record LineageWrite(
    String writeId,
    Map<LineageName, Fields> inputs,
    boolean lacksInputs,
    LineageName target,
    Map<String, Object> described,
    @Nullable VerificationResult result,
    List<String> opaqueSteps) {
  static final int MOST_INPUTS = 1_000;

  /**
   * Empty if the target has no name.
   *
   * @param happens false for a write that is stopped. Its columns are then left out, or a catalog
   *     would show them as the dataset's
   */
  static Optional<LineageWrite> of(
      String writeId,
      Write write,
      boolean happens,
      @Nullable String lifecycle,
      @Nullable VerificationResult result) {
    LineageName target = LineageName.of(write.target()).orElse(null);
    if (target == null) {
      return Optional.empty();
    }
    Map<LineageName, Fields> inputs = new LinkedHashMap<>();
    boolean lacksInputs = false;
    for (Read read : write.sources().reads()) {
      LineageName name = LineageName.of(read.dataset()).orElse(null);
      if (name != null && !inputs.containsKey(name)) {
        lacksInputs = inputs.size() == MOST_INPUTS;
        if (lacksInputs) {
          break;
        }
        inputs.put(
            name,
            name.toJson()
                .put(
                    "facets",
                    new DatasetFacets(read.dataset(), name).withSchema(read.schema()).toMap()));
      }
    }
    DatasetFacets facets = new DatasetFacets(write.target(), target);
    if (happens) {
      facets.withLifecycle(lifecycle);
    }
    if (happens && write.operation() != Operation.REMOVE) {
      facets.withSchema(write.schema());
    }
    if (happens && write.operation() != Operation.REMOVE && write.operation() != Operation.ALTER) {
      facets.withColumnLineage(write.logic().get(), target);
    }
    return Optional.of(
        new LineageWrite(
            writeId,
            inputs,
            lacksInputs,
            target,
            facets.toMap(),
            result,
            write.sources().opaque()));
  }

  /** The event's output. {@code metrics} is null unless the write has completed. */
  Fields output(@Nullable WriteMetrics metrics) {
    Map<String, Object> facets = new HashMap<>(described);
    if (result != null) {
      QualityAssertions.addTo(facets, result, metrics == null ? null : metrics.badRows());
    }
    Map<String, Object> outputFacets = new HashMap<>();
    if (metrics != null && (metrics.rows() != null || metrics.bytes() != null)) {
      Facet.STATISTICS.addTo(
          outputFacets,
          new Fields()
              .putIfKnown("rowCount", metrics.rows())
              .putIfKnown("size", metrics.bytes())
              .putIfKnown("fileCount", metrics.files()));
    }
    return target.toJson().put("facets", facets).put("outputFacets", outputFacets);
  }
}
