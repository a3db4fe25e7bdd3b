package com.invaract.contract.internal.policy;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DatasetType;
import com.invaract.contract.OrgPolicy.Mode;
import com.invaract.contract.OrgPolicy.Policy;
import com.invaract.contract.OrgPolicy.Scope;
import com.invaract.contract.internal.read.FieldReader;
import com.invaract.contract.internal.validate.ConstraintChecks;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.BuiltInPolicy;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.TypeNames;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads and checks one entry of {@code policies}. */
final class PolicyReader {
  private static final List<String> KEYS =
      List.of("id", "type", "description", "mode", "scope", "when");
  private static final List<String> DATASET_TYPES =
      Stream.of(DatasetType.values()).map(Enum::name).toList();

  private PolicyReader() {}

  static Policy read(YamlSection policy, Set<String> customTypes) {
    policy.require("id", "a policy");
    policy.require("type", "a policy");
    String type = policy.text("type", "");
    Optional<BuiltInPolicy> builtIn = BuiltInPolicy.named(type);
    Map<String, Object> parameters;
    if (builtIn.isPresent()) {
      parameters = parameters(policy, builtIn.get());
    } else {
      parameters = new LinkedHashMap<>(policy.node().toPlain());
      parameters.keySet().removeAll(KEYS);
      if (policy.has("type") && !customTypes.contains(type)) {
        unknownType(policy, type, customTypes);
      }
    }
    return new Policy(
        policy.text("id", ""),
        builtIn.map(BuiltInPolicy::type).orElse(type),
        policy.text("description"),
        requireNonNullElse(policy.choice("mode", List.of(Mode.values())), Mode.ENFORCE),
        requireNonNullElse(policy.choice("scope", List.of(Scope.values())), Scope.ALL),
        policy.section("when").map(PolicyReader::sensitivityTag).orElse(null),
        parameters,
        policy.position());
  }

  private static void unknownType(YamlSection policy, String type, Set<String> customTypes) {
    Stream<String> builtIn = Stream.of(BuiltInPolicy.values()).map(BuiltInPolicy::type);
    String advice = NearestWord.advice(type, Stream.concat(builtIn, customTypes.stream()).toList());
    policy.error("type", "unknown policy type " + Quoted.of(type) + "; " + advice);
  }

  private static String sensitivityTag(YamlSection when) {
    when.allowOnly("'when'", List.of("sensitivityTag"));
    when.require("sensitivityTag", "'when'");
    return when.text("sensitivityTag", "");
  }

  private static Map<String, Object> parameters(YamlSection policy, BuiltInPolicy type) {
    String label = "a '" + type.type() + "' policy";
    List<String> own =
        Stream.concat(type.requiredKeys().stream(), type.optionalKeys().stream()).toList();
    policy.allowOnly(label, Stream.concat(KEYS.stream(), own.stream()).toList());
    type.requiredKeys().forEach(key -> policy.require(key, label));
    Map<String, Object> parameters = new LinkedHashMap<>();
    own.stream().filter(policy::has).forEach(key -> parameters.put(key, parameter(policy, key)));
    return parameters;
  }

  private static Object parameter(YamlSection policy, String key) {
    if (key.equals("formats") || key.equals("types")) {
      return list(policy, key);
    }
    String text = policy.text(key, "");
    if (key.equals("pattern")) {
      ConstraintChecks.regexFault(text).ifPresent(fault -> policy.error(key, fault));
    } else if (key.equals("fieldType")) {
      FieldReader.type(policy, key).stream()
          .flatMap(TypeNames::unknownIn)
          .forEach(name -> unknown(policy, key, name, TypeNames.known()));
    }
    return text;
  }

  private static List<String> list(YamlSection policy, String key) {
    List<String> values = policy.texts(key);
    if (values.isEmpty()) {
      policy.error(key, "'" + key + "' is empty, so no dataset could satisfy the policy");
    }
    if (key.equals("types")) {
      values.stream()
          .filter(name -> DATASET_TYPES.stream().noneMatch(name::equalsIgnoreCase))
          .forEach(name -> unknown(policy, key, name, DATASET_TYPES));
    }
    return values;
  }

  private static void unknown(
      YamlSection policy, String key, String type, Collection<String> known) {
    policy.error(key, "unknown type " + Quoted.of(type) + "; " + NearestWord.advice(type, known));
  }
}
