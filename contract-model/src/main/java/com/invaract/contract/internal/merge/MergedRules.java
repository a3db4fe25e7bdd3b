package com.invaract.contract.internal.merge;

import com.invaract.contract.Position;
import com.invaract.contract.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Rules that were added to drafts by hand. Each goes on applying to its own draft's outputs. */
final class MergedRules {
  private record Key(String type, Map<String, Object> parameters) {}

  private final Map<Key, Set<String>> outputsByRule = new LinkedHashMap<>();

  void add(List<Rule> rules, Map<String, String> outputNames) {
    for (Rule rule : rules) {
      Set<String> outputs =
          outputsByRule.computeIfAbsent(
              new Key(rule.type(), rule.parameters()), unused -> new LinkedHashSet<>());
      Collection<String> scope = rule.outputs().isEmpty() ? outputNames.keySet() : rule.outputs();
      scope.forEach(name -> outputs.add(outputNames.getOrDefault(name, name)));
    }
  }

  List<Rule> forOutputs(int count) {
    List<Rule> rules = new ArrayList<>();
    outputsByRule.forEach(
        (key, outputs) -> {
          List<String> scope = outputs.size() == count ? List.of() : List.copyOf(outputs);
          rules.add(new Rule(key.type(), key.parameters(), scope, Position.NONE));
        });
    return rules;
  }
}
