package com.invaract.contract;

import com.invaract.contract.internal.write.ContractWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one job reads and writes, and the rules that it follows.
 *
 * @param version as typed: {@code 1.10} is not {@code 1.1}
 * @param customRuleTypes rule type to the name of the class that verifies it
 * @param extensions free-form values: strings, and lists and maps of them
 * @param notices the warnings from reading the file, and its parts that are not checked
 */
public record Contract(
    String id,
    String version,
    @Nullable String status,
    List<Dataset> inputs,
    List<Dataset> outputs,
    List<Rule> rules,
    Map<String, String> customRuleTypes,
    Map<String, Object> extensions,
    List<Problem> notices,
    Position position,
    EnforcementBlock enforcement) {
  public Contract {
    inputs = List.copyOf(inputs);
    outputs = List.copyOf(outputs);
    rules = List.copyOf(rules);
    customRuleTypes = Collections.unmodifiableMap(new LinkedHashMap<>(customRuleTypes));
    extensions = Collections.unmodifiableMap(new LinkedHashMap<>(extensions));
    notices = List.copyOf(notices);
  }

  /** A contract without an {@code enforcement} block. */
  public Contract(
      String id,
      String version,
      @Nullable String status,
      List<Dataset> inputs,
      List<Dataset> outputs,
      List<Rule> rules,
      Map<String, String> customRuleTypes,
      Map<String, Object> extensions,
      List<Problem> notices,
      Position position) {
    this(
        id,
        version,
        status,
        inputs,
        outputs,
        rules,
        customRuleTypes,
        extensions,
        notices,
        position,
        EnforcementBlock.NONE);
  }

  /** {@code id@version}, as errors and events name this contract. */
  public String reference() {
    return id + "@" + version;
  }

  /** The YAML that {@link ContractParser} reads back to this contract. */
  public String toYaml() {
    return ContractWriter.write(this);
  }

  public Contract withDatasets(List<Dataset> inputs, List<Dataset> outputs) {
    return with(inputs, outputs, rules, notices);
  }

  public Contract withRules(List<Rule> rules) {
    return with(inputs, outputs, rules, notices);
  }

  Contract with(
      List<Dataset> inputs, List<Dataset> outputs, List<Rule> rules, List<Problem> notices) {
    return new Contract(
        id,
        version,
        status,
        inputs,
        outputs,
        rules,
        customRuleTypes,
        extensions,
        notices,
        position,
        enforcement);
  }
}
