package com.invaract.enforcement.internal.openlineage;

import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import java.util.Map;

/** The facets that Invaract sends, each with the version of its schema. */
enum Facet {
  SCHEMA("schema", "1-2-0", "SchemaDatasetFacet"),
  COLUMN_LINEAGE("columnLineage", "1-2-0", "ColumnLineageDatasetFacet"),
  SYMLINKS("symlinks", "1-0-1", "SymlinksDatasetFacet"),
  LIFECYCLE("lifecycleStateChange", "1-0-1", "LifecycleStateChangeDatasetFacet"),
  ASSERTIONS("dataQualityAssertions", "1-1-0", "DataQualityAssertionsDatasetFacet"),
  STATISTICS("outputStatistics", "1-0-2", "OutputStatisticsOutputDatasetFacet"),
  ERROR("errorMessage", "1-0-1", "ErrorMessageRunFacet"),
  PARENT("parent", "1-2-0", "ParentRunFacet"),
  ENGINE("processing_engine", "1-1-1", "ProcessingEngineRunFacet"),
  CONTRACT("invaract_contract", "urn:invaract:schema:openlineage:v1:contract-run-facet");

  static final String PRODUCER = "urn:invaract";

  private final String key;
  private final String schema;

  Facet(String key, String version, String type) {
    this(key, "https://openlineage.io/spec/facets/%s/%s.json#/$defs/%2$s".formatted(version, type));
  }

  Facet(String key, String schema) {
    this.key = key;
    this.schema = schema;
  }

  /** Adds this facet, with that body, to a set of facets. */
  void addTo(Map<String, Object> facets, Fields body) {
    facets.put(key, body.put("_producer", PRODUCER).put("_schemaURL", schema));
  }
}
