package com.invaract.contract.internal.write;

import com.invaract.contract.CatalogRequirement;
import com.invaract.contract.CheckSeverity;
import com.invaract.contract.Constraint;
import com.invaract.contract.Contract;
import com.invaract.contract.CsvOptions;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.EnforcementBlock;
import com.invaract.contract.Field;
import com.invaract.contract.Quarantine;
import com.invaract.contract.Rule;
import com.invaract.contract.Strictness;
import com.invaract.contract.Tolerance;
import com.invaract.contract.internal.BuiltInRule;
import com.invaract.contract.internal.RangeBound;
import com.invaract.contract.spi.Booleans;
import com.invaract.contract.spi.CsvOption;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a contract as the YAML that reads back to it. */
public final class ContractWriter {
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("0|-?[1-9][0-9]{0,37}(\\.[0-9]{1,38})?|0\\.[0-9]{1,6}");

  private ContractWriter() {}

  public static String write(Contract contract) {
    return YamlWriter.write(
        new Entries()
            .put("id", contract.id())
            .put("version", contract.version())
            .put("status", contract.status())
            .putEach("inputs", contract.inputs(), ContractWriter::dataset)
            .putEach("outputs", contract.outputs(), ContractWriter::dataset)
            .putEach("rules", contract.rules(), ContractWriter::rule)
            .putUnlessEmpty("customRuleTypes", contract.customRuleTypes())
            .putUnlessEmpty("enforcement", enforcement(contract.enforcement()).map)
            .putUnlessEmpty("extensions", contract.extensions())
            .map);
  }

  private static Entries enforcement(EnforcementBlock block) {
    Entries entries =
        new Entries()
            .put("onViolation", block.onViolation())
            .putUnlessEmpty("scratch", block.scratch())
            .putUnlessEmpty("allowCommands", block.allowCommands());
    block.switchedOn().forEach(key -> entries.put(key, true));
    return entries;
  }

  private static Entries dataset(Dataset dataset) {
    CatalogRequirement catalog = dataset.catalog();
    Quarantine quarantine = dataset.option(DatasetOption.QUARANTINE);
    CsvOptions csv = dataset.option(DatasetOption.CSV);
    return new Entries()
        .put("name", dataset.name())
        .put("location", dataset.location())
        .put("type", dataset.type())
        .put("description", dataset.description())
        .put("optional", dataset.option(DatasetOption.OPTIONAL))
        .put("format", dataset.format())
        .put("csv", csv == null ? null : csv(csv).map)
        .put("catalog", catalog == null ? null : catalog(catalog).map)
        .putUnlessEmpty(
            "schema", new Entries().putEach("fields", dataset.fields(), ContractWriter::field).map)
        .putEach("checks", dataset.checks(), ContractWriter::check)
        .put("quarantine", quarantine == null ? null : quarantine(quarantine).map)
        .put("saveMode", dataset.saveMode())
        .put("partitionOverwriteMode", dataset.partitionOverwriteMode())
        .put("overwriteScope", dataset.option(DatasetOption.OVERWRITE_SCOPE))
        .put("mayOmit", dataset.option(DatasetOption.MAY_OMIT))
        .put("stagedAt", dataset.option(DatasetOption.STAGED_AT))
        .put("whenHalfWritten", dataset.option(DatasetOption.WHEN_HALF_WRITTEN))
        .put("onViolation", dataset.option(DatasetOption.ON_VIOLATION))
        .put("derivedFrom", dataset.derivedFrom());
  }

  private static Entries csv(CsvOptions csv) {
    Entries entries = new Entries();
    csv.values().forEach(entries::put);
    String header = csv.values().getOrDefault(CsvOption.HEADER.key(), "");
    return entries.put(CsvOption.HEADER.key(), Booleans.parse(header).orElse(null));
  }

  private static Entries catalog(CatalogRequirement catalog) {
    return new Entries()
        .put("required", catalog.required())
        .put("technology", catalog.technology())
        .put("catalogName", catalog.catalogName())
        .put("location", catalog.location())
        .put("namespace", catalog.namespace())
        .put("table", catalog.table());
  }

  private static Entries field(Field field) {
    return new Entries()
        .put("name", field.name())
        .put("type", field.type())
        .put("required", field.required())
        .put("nullable", field.nullable())
        .put("description", field.description())
        .putUnlessEmpty("sensitivityTags", field.sensitivityTags())
        .put("partitioned", field.partitioned() ? true : null)
        .put("partitionKeyPosition", field.partitionKeyPosition())
        .putEach("constraints", field.constraints(), ContractWriter::constraint)
        .putEach("properties", field.properties(), ContractWriter::field);
  }

  private static Entries quarantine(Quarantine quarantine) {
    Tolerance max = quarantine.max();
    return new Entries()
        .put("location", quarantine.location())
        .put("format", quarantine.format())
        .put("max", max == null ? null : value(max.toString()));
  }

  private static Entries check(DatasetCheck check) {
    Entries entries = new Entries();
    if (check instanceof DatasetCheck.Unique unique) {
      entries.put("type", "unique").put("columns", unique.columns());
      entries.put("scope", unique.scope() == DatasetCheck.KeyScope.DATASET ? null : unique.scope());
    } else if (check instanceof DatasetCheck.RowCount count) {
      entries.put("type", "rowCount").put("gte", count.gte()).put("lte", count.lte());
    } else if (check instanceof DatasetCheck.Expression expression) {
      entries.put("type", "expression").put("name", expression.name()).put("sql", expression.sql());
    } else if (check instanceof DatasetCheck.Freshness freshness) {
      entries.put("type", "freshness").put("column", freshness.column());
      entries.put("within", freshness.withinText());
    } else if (check instanceof DatasetCheck.References keys) {
      entries.put("type", "references").put("columns", keys.columns()).put("input", keys.input());
      entries.put(
          "inputColumns", keys.inputColumns().equals(keys.columns()) ? null : keys.inputColumns());
    }
    return with(check.strictness(), entries);
  }

  private static Entries with(Strictness strictness, Entries entries) {
    Tolerance tolerance = strictness.tolerance();
    return entries
        .put("severity", strictness.severity() == CheckSeverity.FAIL ? null : strictness.severity())
        .put("tolerance", tolerance.equals(Tolerance.NONE) ? null : value(tolerance.toString()));
  }

  private static Entries constraint(Constraint constraint) {
    return with(constraint.strictness(), condition(constraint));
  }

  private static Entries condition(Constraint constraint) {
    Entries entries = new Entries();
    if (constraint instanceof Constraint.Equals equals) {
      return entries.put("type", "equals").put("value", value(equals.value()));
    }
    if (constraint instanceof Constraint.OneOf oneOf) {
      List<Object> values = oneOf.values().stream().map(ContractWriter::value).toList();
      return entries.put("type", "oneOf").put("values", values);
    }
    if (constraint instanceof Constraint.Length length) {
      entries.put("type", "length");
      return entries.put("exact", length.exact()).put("min", length.min()).put("max", length.max());
    }
    if (constraint instanceof Constraint.Regex regex) {
      return entries.put("type", "pattern").put("regex", regex.regex());
    }
    if (constraint instanceof Constraint.Range range) {
      return bounds(entries.put("type", "range"), range.bounds());
    }
    return bounds(entries.put("type", "fieldRange"), ((Constraint.FieldRange) constraint).bounds());
  }

  private static Entries bounds(Entries entries, Constraint.Bounds bounds) {
    RangeBound.of(bounds).forEach(bound -> entries.put(bound.key(), value(bound.value())));
    return entries;
  }

  /** A number is written without quotes when that keeps its exact text. */
  private static Object value(String text) {
    return PLAIN_NUMBER.matcher(text).matches() ? new BigDecimal(text) : text;
  }

  private static Entries rule(Rule rule) {
    Entries entries = new Entries().put("type", rule.type());
    boolean builtIn = BuiltInRule.named(rule.type()).isPresent();
    rule.parameters().forEach(entries::put);
    if (builtIn && rule.parameters().containsKey(BuiltInRule.INCLUDE_MERGE)) {
      entries.put(BuiltInRule.INCLUDE_MERGE, rule.flag(BuiltInRule.INCLUDE_MERGE));
    }
    return entries.putUnlessEmpty("outputs", rule.outputs());
  }

  /** Builds a mapping, leaving out the keys that have no value. */
  private static final class Entries {
    final Map<String, Object> map = new LinkedHashMap<>();

    Entries put(String key, @Nullable Object value) {
      if (value != null) {
        map.put(key, value);
      }
      return this;
    }

    Entries putUnlessEmpty(String key, Object values) {
      return values.equals(List.of()) || values.equals(Map.of()) ? this : put(key, values);
    }

    <T> Entries putEach(String key, List<T> items, Function<T, Entries> writer) {
      return putUnlessEmpty(key, items.stream().map(item -> writer.apply(item).map).toList());
    }
  }
}
