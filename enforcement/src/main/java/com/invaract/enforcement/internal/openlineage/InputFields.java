package com.invaract.enforcement.internal.openlineage;

import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import com.invaract.verification.spi.lineage.ColumnEdges;
import com.invaract.verification.spi.lineage.Derivation;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Lists the edges of one write by input field, with each field's direct uses first. */
final class InputFields {
  private final LineageName target;
  private final Map<Rel, List<LineageName>> scanned = new HashMap<>();
  private int room;

  private record Source(LineageName dataset, String field) {}

  private record Use(Derivation derivation, boolean masked) {
    static final Comparator<Use> ORDER =
        Comparator.comparing(Use::derivation).thenComparing(Use::masked);

    Fields toJson() {
      return new Fields()
          .put("type", derivation.isDirect() ? "DIRECT" : "INDIRECT")
          .put("subtype", derivation)
          .put("masking", masked);
    }
  }

  InputFields(LineageName target, int most) {
    this.target = target;
    this.room = most;
  }

  List<Fields> of(List<ColumnEdges.Edge> edges) {
    Map<Source, Set<Use>> uses = new LinkedHashMap<>();
    for (ColumnEdges.Edge edge : edges) {
      for (LineageName dataset :
          scanned.computeIfAbsent(edge.source().rel(), scan -> datasets(edge))) {
        if (--room < 0) {
          break;
        }
        uses.computeIfAbsent(
                new Source(dataset, edge.source().member().name()), key -> new TreeSet<>(Use.ORDER))
            .add(new Use(edge.derivation(), edge.masked()));
      }
    }
    List<Fields> listed = new ArrayList<>();
    uses.forEach(
        (source, ways) ->
            listed.add(
                source
                    .dataset()
                    .toJson()
                    .put("field", source.field())
                    .put("transformations", ways.stream().map(Use::toJson).toList())));
    return listed;
  }

  boolean isCut() {
    return room < 0;
  }

  private List<LineageName> datasets(ColumnEdges.Edge edge) {
    return edge.source().rel().step() instanceof Step.Existing
        ? List.of(target)
        : edge.reads().stream()
            .flatMap(read -> LineageName.of(read.dataset()).stream())
            .distinct()
            .toList();
  }
}
