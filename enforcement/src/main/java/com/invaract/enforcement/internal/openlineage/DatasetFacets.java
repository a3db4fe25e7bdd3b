package com.invaract.enforcement.internal.openlineage;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.lineage.ColumnEdges;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The facets that say what a dataset holds and where its columns come from, cut to a size. */
final class DatasetFacets {
  static final int MOST_FIELDS = 2_000;
  static final int MOST_EDGES = 10_000;

  private final Map<String, Object> facets = new HashMap<>();
  private int fields;

  /** Starts with the dataset's other name, if it has one. */
  DatasetFacets(DatasetRef dataset, LineageName name) {
    LineageName.tableOf(dataset)
        .filter(table -> !table.equals(name))
        .ifPresent(
            table ->
                Facet.SYMLINKS.addTo(
                    facets,
                    new Fields().put("identifiers", List.of(table.toJson().put("type", "TABLE")))));
  }

  Map<String, Object> toMap() {
    return facets;
  }

  DatasetFacets withSchema(List<Member> columns) {
    if (!columns.isEmpty()) {
      Facet.SCHEMA.addTo(
          facets,
          sayingIfCut(
              new Fields().put("fields", members(columns)), fields > MOST_FIELDS, MOST_FIELDS));
    }
    return this;
  }

  DatasetFacets withColumnLineage(WritePlan plan, LineageName target) {
    ColumnEdges edges = new ColumnEdges(plan, MOST_EDGES);
    InputFields inputs = new InputFields(target, MOST_EDGES);
    Map<String, Fields> columns = new HashMap<>();
    edges
        .columns()
        .forEach(
            (column, sources) -> {
              if (!sources.isEmpty()) {
                columns.put(column, new Fields().put("inputFields", inputs.of(sources)));
              }
            });
    List<Fields> ofRows = inputs.of(edges.rows());
    if (!columns.isEmpty() || !ofRows.isEmpty()) {
      Fields body = new Fields().put("fields", columns).put("dataset", ofRows);
      Facet.COLUMN_LINEAGE.addTo(
          facets, sayingIfCut(body, edges.isCut() || inputs.isCut(), MOST_EDGES));
    }
    return this;
  }

  DatasetFacets withLifecycle(@Nullable String change) {
    if (change != null) {
      Facet.LIFECYCLE.addTo(facets, new Fields().put("lifecycleStateChange", change));
    }
    return this;
  }

  private static Fields sayingIfCut(Fields body, boolean isCut, int limit) {
    return body.putIfKnown("truncatedAt", isCut ? limit : null);
  }

  private List<Fields> members(List<Member> columns) {
    List<Fields> listed = new ArrayList<>();
    for (Member column : columns) {
      if (++fields > MOST_FIELDS) {
        break;
      }
      listed.add(field(column.name(), column.type()));
    }
    return listed;
  }

  /** Nested types are spelled as OpenLineage's own Spark listener spells them. */
  private Fields field(String name, DataType type) {
    Fields field = new Fields().put("name", name);
    if (type instanceof DataType.StructOf struct) {
      return field.put("type", "struct").put("fields", members(struct.members()));
    } else if (type instanceof DataType.ArrayOf array) {
      return field.put("type", "array").put("fields", List.of(field("_element", array.element())));
    } else if (type instanceof DataType.MapOf map) {
      return field
          .put("type", "map")
          .put("fields", List.of(field("key", map.key()), field("value", map.value())));
    }
    return field.putIfKnown("type", type == DataType.Family.ANY ? null : type.toString());
  }
}
