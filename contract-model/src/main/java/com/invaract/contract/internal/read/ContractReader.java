package com.invaract.contract.internal.read;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.internal.odcs.OdcsPointers;
import com.invaract.contract.internal.yaml.YamlNode;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.Quoted;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a contract's top level. What is missing is left empty, for the validator to report. */
public final class ContractReader {
  private static final List<String> KEYS =
      List.of(
          "id", "version", "status", "inputs", "outputs", "rules", "customRuleTypes", "extensions");

  private ContractReader() {}

  public static Contract read(YamlSection root, OdcsPointers pointers) {
    if (root.has("apiVersion") && !root.has("outputs")) {
      root.error("kind", "an ODCS file needs 'kind: DataContract'");
    }
    return new Contract(
        root.text("id", ""),
        root.text("version", ""),
        root.text("status"),
        datasets(root, "inputs", pointers),
        datasets(root, "outputs", pointers),
        root.sections("rules").stream().map(RuleReader::read).toList(),
        root.textsByKey("customRuleTypes"),
        extensions(root),
        List.of(),
        root.position(),
        EnforcementReader.read(root));
  }

  private static List<Dataset> datasets(YamlSection root, String key, OdcsPointers pointers) {
    return root.sections(key).stream().map(each -> DatasetReader.read(each, pointers)).toList();
  }

  private static Map<String, Object> extensions(YamlSection root) {
    Map<String, Object> extensions = new LinkedHashMap<>();
    root.section("extensions").ifPresent(given -> extensions.putAll(given.node().toPlain()));
    for (Map.Entry<String, YamlNode> entry : root.node().entries().entrySet()) {
      String key = entry.getKey();
      boolean isBlock = key.equals(EnforcementReader.KEY) && EnforcementReader.holdsSettings(root);
      if (KEYS.contains(key) || isBlock || isScaffolding(root, key)) {
        continue;
      }
      if (isNearMiss(key)) {
        String unknown = YamlSection.unknownKey(key, "the contract", KEYS);
        root.error(key, unknown + " A key of your own goes under 'extensions'");
      } else if (extensions.putIfAbsent(key, entry.getValue().toPlain()) != null) {
        root.error(key, "duplicate key " + Quoted.of(key) + ", also under 'extensions'");
      }
    }
    return extensions;
  }

  /** A schema reference or a holder of anchors is not an extension, so events leave it out. */
  private static boolean isScaffolding(YamlSection root, String key) {
    return key.equals("$schema")
        || (YamlSection.isFree(key) && root.node().anchoring().contains(key));
  }

  /** Allows fewer edits than a suggestion does, so {@code state} and {@code uid} stay usable. */
  private static boolean isNearMiss(String key) {
    int edits = key.length() < 4 ? 0 : key.length() < 8 ? 1 : 2;
    return !YamlSection.isFree(key) && NearestWord.within(edits, key, KEYS).isPresent();
  }
}
