package com.invaract.verification.spi.policy;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.Position;
import com.invaract.contract.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds the rules of policies to a contract. */
final class InjectedRules {
  private InjectedRules() {}

  /** A rule that is there already, or that names only outputs of other contracts, is left out. */
  static Contract addTo(Contract contract, List<OrgPolicy> policies) {
    Set<String> outputs =
        contract.outputs().stream().map(Dataset::name).collect(Collectors.toSet());
    List<Rule> rules = new ArrayList<>(contract.rules());
    Set<Rule> present = new HashSet<>(rules.stream().map(InjectedRules::unplaced).toList());
    for (OrgPolicy file : policies) {
      for (Rule rule : file.injectedRules()) {
        List<String> named = rule.outputs().stream().filter(outputs::contains).toList();
        Rule narrowed = new Rule(rule.type(), rule.parameters(), named, rule.position());
        if ((rule.outputs().isEmpty() || !named.isEmpty()) && present.add(unplaced(narrowed))) {
          rules.add(narrowed);
        }
      }
    }
    return contract.withRules(rules);
  }

  private static Rule unplaced(Rule rule) {
    return new Rule(rule.type(), rule.parameters(), rule.outputs(), Position.NONE);
  }
}
