package com.invaract.verification.spi.dataset;

import com.invaract.contract.CatalogRequirement;
import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.Quarantine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills {@code ${name}} and {@code ref://key} into locations. */
public final class LocationFiller {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]*)}");
  private static final String REFERENCE = "ref://";

  private final Map<String, String> variables;
  private final Map<String, String> references;
  private final String variablePrefix;
  private final String mapSetting;

  /** Messages tell users to set {@code variablePrefix} plus a name, or {@code mapSetting}. */
  public LocationFiller(
      Map<String, String> variables,
      Map<String, String> references,
      String variablePrefix,
      String mapSetting) {
    this.variables = Map.copyOf(variables);
    this.references = Map.copyOf(references);
    this.variablePrefix = variablePrefix;
    this.mapSetting = mapSetting;
  }

  /**
   * The contract with every location filled in.
   *
   * @throws InvalidFileException naming each variable and reference that is not set
   */
  public Contract fill(Contract contract) {
    List<Problem> problems = new ArrayList<>();
    Contract filled = fill(contract, problems::add);
    if (!problems.isEmpty()) {
      throw new InvalidFileException(problems);
    }
    return filled;
  }

  /** Fills in what is set. What is not set stays as typed, and is reported to {@code unset}. */
  public Contract fill(Contract contract, Consumer<Problem> unset) {
    return contract.withDatasets(
        contract.inputs().stream().map(dataset -> fill(dataset, unset)).toList(),
        contract.outputs().stream().map(dataset -> fill(dataset, unset)).toList());
  }

  /** One location, filled in as far as it can be. */
  public String fill(String location, Position position, Consumer<Problem> unset) {
    String filled = fillVariables(location, position, unset);
    if (!filled.regionMatches(true, 0, REFERENCE, 0, REFERENCE.length())) {
      return filled;
    }
    String key = filled.substring(REFERENCE.length());
    // A properties file keeps the quotes that people put around a value.
    String target = references.getOrDefault(key, "").replaceFirst("(?s)^([\"'])(.*)\\1$", "$2");
    if (target.isBlank() || target.startsWith(REFERENCE)) {
      String message =
          "'%s' has no location: add a line '%s=...' to the file that %s names"
              .formatted(filled, key, mapSetting);
      unset.accept(Problem.error(position, message));
      return filled;
    }
    return fillVariables(target, position, unset);
  }

  private Dataset fill(Dataset d, Consumer<Problem> unset) {
    CatalogRequirement c = d.catalog();
    String address = c == null ? null : c.location();
    if (c != null && address != null) {
      c =
          new CatalogRequirement(
              c.required(),
              c.technology(),
              c.catalogName(),
              fill(address, c.position().of("location"), unset),
              c.namespace(),
              c.table(),
              c.position());
    }
    List<String> stages = d.option(DatasetOption.STAGED_AT);
    if (stages != null) {
      stages =
          stages.stream().map(stage -> fill(stage, d.position().of("stagedAt"), unset)).toList();
    }
    Quarantine bad = d.option(DatasetOption.QUARANTINE);
    if (bad != null) {
      bad = bad.withLocation(fill(bad.location(), bad.position().of("location"), unset));
    }
    return d.toBuilder()
        .option(DatasetOption.QUARANTINE, bad)
        .option(DatasetOption.STAGED_AT, stages)
        .location(fill(d.location(), d.position().of("location"), unset))
        .catalog(c)
        .build();
  }

  private String fillVariables(String text, Position position, Consumer<Problem> unset) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            found -> {
              // An empty value is most often a shell variable that was not set.
              String value = variables.getOrDefault(found.group(1), "");
              if (value.isBlank()) {
                String message =
                    "'%s' has no value: set %s"
                        .formatted(found.group(), variablePrefix + found.group(1));
                unset.accept(Problem.error(position, message));
                return Matcher.quoteReplacement(found.group());
              }
              return Matcher.quoteReplacement(value);
            });
  }
}
