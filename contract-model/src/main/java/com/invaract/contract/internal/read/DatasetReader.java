package com.invaract.contract.internal.read;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.CatalogRequirement;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.DatasetType;
import com.invaract.contract.Field;
import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.SaveMode;
import com.invaract.contract.WhenHalfWritten;
import com.invaract.contract.internal.odcs.OdcsPointers;
import com.invaract.contract.internal.validate.EnforcementChecks;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.Booleans;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one input or output. */
final class DatasetReader {
  private static final List<String> KEYS =
      List.of(
          "name",
          "location",
          "type",
          "description",
          "format",
          "csv",
          "saveMode",
          "partitionOverwriteMode",
          "catalog",
          "derivedFrom",
          "optional",
          "overwriteScope",
          "mayOmit",
          "stagedAt",
          "whenHalfWritten",
          "onViolation",
          "schema",
          "checks",
          "quarantine",
          "odcs");
  private static final List<String> CATALOG_KEYS =
      List.of("required", "technology", "catalogName", "location", "namespace", "table");

  private DatasetReader() {}

  static Dataset read(YamlSection dataset, OdcsPointers pointers) {
    dataset.allowOnly("a dataset", KEYS);
    Dataset own =
        ownKeys(dataset).toBuilder()
            .option(DatasetOption.CHECKS, CheckReader.checks(dataset))
            .option(DatasetOption.QUARANTINE, CheckReader.quarantine(dataset))
            .option(DatasetOption.CSV, dataset.section("csv").map(CsvReader::read).orElse(null))
            .option(
                DatasetOption.OPTIONAL,
                dataset.parsed("optional", Booleans::parse, "true or false"))
            .option(DatasetOption.OVERWRITE_SCOPE, list(dataset, "overwriteScope"))
            .option(DatasetOption.MAY_OMIT, list(dataset, "mayOmit"))
            .option(DatasetOption.STAGED_AT, list(dataset, "stagedAt"))
            .option(
                DatasetOption.WHEN_HALF_WRITTEN,
                dataset.choice("whenHalfWritten", List.of(WhenHalfWritten.values())))
            .option(
                DatasetOption.ON_VIOLATION,
                dataset.choice("onViolation", EnforcementChecks.REACTIONS))
            .build();
    return dataset.has("odcs") ? pointers.complete(own, dataset) : own;
  }

  private static Dataset ownKeys(YamlSection dataset) {
    return new Dataset(
        requireNonNullElse(dataset.literal("name"), ""),
        dataset.text("location", ""),
        dataset.choice("type", List.of(DatasetType.values())),
        dataset.text("description"),
        dataset.text("format"),
        saveMode(dataset),
        dataset.choice("partitionOverwriteMode", List.of(PartitionOverwriteMode.values())),
        dataset.section("catalog").map(DatasetReader::catalog).orElse(null),
        list(dataset, "derivedFrom"),
        dataset.section("schema").map(DatasetReader::fields).orElse(List.of()),
        dataset.position());
  }

  private static @Nullable List<String> list(YamlSection dataset, String key) {
    return dataset.has(key) ? dataset.texts(key) : null;
  }

  private static @Nullable SaveMode saveMode(YamlSection dataset) {
    return dataset.text("saveMode", "").strip().equalsIgnoreCase("errorifexists")
        ? SaveMode.ERROR
        : dataset.choice("saveMode", List.of(SaveMode.values()));
  }

  private static List<Field> fields(YamlSection schema) {
    schema.allowOnly("a schema", List.of("fields"));
    return FieldReader.readAll(schema, "fields");
  }

  private static CatalogRequirement catalog(YamlSection catalog) {
    catalog.allowOnly("'catalog'", CATALOG_KEYS);
    catalog.require("required", "'catalog'");
    return new CatalogRequirement(
        catalog.flag("required", true),
        catalog.text("technology"),
        catalog.text("catalogName"),
        catalog.text("location"),
        catalog.has("namespace") ? catalog.texts("namespace") : null,
        catalog.text("table"),
        catalog.position());
  }
}
