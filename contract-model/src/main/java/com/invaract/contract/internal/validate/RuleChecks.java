package com.invaract.contract.internal.validate;

import com.invaract.contract.Contract;
import com.invaract.contract.Position;
import com.invaract.contract.Rule;
import com.invaract.contract.internal.BuiltInRule;
import com.invaract.contract.internal.CompatibilityMode;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.Quoted;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks that rules exist, have their keys, and name outputs that exist. */
public final class RuleChecks {
  private RuleChecks() {}

  static void check(Contract contract, Set<String> outputs, ProblemCollector faults) {
    Position custom = contract.position().of("customRuleTypes");
    for (var entry : contract.customRuleTypes().entrySet()) {
      String type = entry.getKey();
      if (BuiltInRule.named(type).filter(rule -> !rule.yieldsToCustomRule()).isPresent()) {
        faults.error(custom, Quoted.of(type) + " is built in and can't be a custom rule");
      } else if (entry.getValue().isBlank()) {
        faults.error(custom, "custom rule " + Quoted.of(type) + " names no class");
      }
    }
    for (Rule rule : contract.rules()) {
      check(rule, contract.customRuleTypes().keySet(), faults);
      for (String name : rule.outputs()) {
        if (!outputs.contains(name)) {
          faults.error(
              rule.position().of("outputs"),
              "the rule names an unknown output %s; %s"
                  .formatted(Quoted.of(name), NearestWord.advice(name, outputs)));
        }
      }
    }
  }

  /** Checks the rule's type and, when that is built in, its keys. */
  public static void check(Rule rule, Set<String> customTypes, ProblemCollector faults) {
    Optional<BuiltInRule> builtIn =
        BuiltInRule.named(rule.type())
            .filter(known -> known.type().equals(rule.type()))
            .filter(known -> !known.yieldsToCustomRule() || !customTypes.contains(rule.type()));
    if (builtIn.isPresent()) {
      keys(rule, builtIn.get(), faults);
    } else if (rule.type().isBlank()) {
      faults.error(rule.position().of("type"), "a rule has no 'type'");
    } else if (!customTypes.contains(rule.type())) {
      List<String> known =
          Stream.concat(
                  Stream.of(BuiltInRule.values()).map(BuiltInRule::type), customTypes.stream())
              .toList();
      faults.error(
          rule.position().of("type"),
          "unknown rule " + Quoted.of(rule.type()) + "; " + NearestWord.advice(rule.type(), known));
    }
  }

  private static void keys(Rule rule, BuiltInRule builtIn, ProblemCollector faults) {
    String label = "rule '" + rule.type() + "'";
    List<String> known =
        Stream.concat(builtIn.keys().stream(), Stream.of("type", "outputs")).toList();
    for (String key : rule.parameters().keySet()) {
      if (!builtIn.keys().contains(key)) {
        faults.error(rule.position().of(key), YamlSection.unknownKey(key, label, known));
      }
    }
    if (builtIn.keys().isEmpty()) {
      return;
    }
    String key = builtIn.keys().get(0);
    // Only allowed_update_columns may have an empty list, which forbids every update.
    boolean given =
        builtIn == BuiltInRule.ALLOWED_UPDATE_COLUMNS
            ? rule.parameters().containsKey(key)
            : !rule.strings(key).isEmpty();
    if (!given) {
      faults.error(rule.position().of(key), label + " has no '" + key + "'");
    } else if (builtIn == BuiltInRule.COMPATIBILITY) {
      mode(rule, faults);
    }
  }

  private static void mode(Rule rule, ProblemCollector faults) {
    Position at = rule.position().of(CompatibilityMode.KEY);
    Optional<CompatibilityMode> mode = CompatibilityMode.of(rule);
    if (mode.isEmpty()) {
      String typed = String.join(",", rule.strings(CompatibilityMode.KEY));
      List<String> known = Stream.of(CompatibilityMode.values()).map(String::valueOf).toList();
      faults.error(
          at, "unknown mode " + Quoted.of(typed) + "; " + NearestWord.advice(typed, known));
    } else if (mode.get() == CompatibilityMode.FORWARD || mode.get() == CompatibilityMode.FULL) {
      faults.notChecked(at, "forward compatibility is not checked");
    }
  }
}
