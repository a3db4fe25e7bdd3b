package com.invaract.contract.internal.read;

import com.invaract.contract.Rule;
import com.invaract.contract.internal.BuiltInRule;
import com.invaract.contract.internal.CompatibilityMode;
import com.invaract.contract.internal.yaml.YamlSection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads one rule. Whether its type and keys exist is for the validator to say. */
public final class RuleReader {
  private RuleReader() {}

  public static Rule read(YamlSection rule) {
    String type = rule.text("type", "");
    Optional<BuiltInRule> builtIn = BuiltInRule.named(type);
    Map<String, Object> parameters = new LinkedHashMap<>(rule.node().toPlain());
    parameters.remove("type");
    parameters.remove("outputs");
    if (builtIn.isPresent()) {
      parameters.keySet().removeIf(YamlSection::isFree);
      for (String key : builtIn.get().keys()) {
        if (!rule.has(key)) {
          parameters.remove(key);
        } else if (key.equals(BuiltInRule.INCLUDE_MERGE)) {
          parameters.put(key, String.valueOf(rule.flag(key, false)));
        } else if (key.equals(CompatibilityMode.KEY)) {
          parameters.put(key, rule.text(key, "").strip().toLowerCase(Locale.ROOT));
        } else {
          parameters.put(key, rule.texts(key));
        }
      }
    }
    List<String> outputs = rule.texts("outputs");
    if (rule.has("outputs") && outputs.isEmpty()) {
      rule.error("outputs", "'outputs' is empty; leave it out to mean every output");
    }
    return new Rule(
        builtIn.map(BuiltInRule::type).orElse(type), parameters, outputs, rule.position());
  }
}
