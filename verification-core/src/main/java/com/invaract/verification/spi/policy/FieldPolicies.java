package com.invaract.verification.spi.policy;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.ArrayOf;
import com.invaract.contract.DataType.MapOf;
import com.invaract.contract.DataType.StructOf;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.OrgPolicy.Policy;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.TypeParser;
import com.invaract.contract.spi.Types;
import com.invaract.contract.spi.regex.SafePattern;
import com.invaract.verification.CustomPolicyVerifier.Breach;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The policies on a dataset's fields, nested ones included. */
final class FieldPolicies {
  private record Declared(String path, String name, DataType type) {}

  private FieldPolicies() {}

  static Stream<Breach> required(Policy policy, Dataset dataset) {
    String name = policy.text("name").orElseThrow();
    Optional<DataType> wanted = policy.text("fieldType").map(TypeParser::parse);
    String typed = wanted.map(type -> " with type " + type).orElse("");
    String remediation = "Declare the field " + Quoted.of(name) + typed + ".";
    Optional<Declared> found =
        declared(dataset)
            .filter(field -> CaseSensitivity.IGNORE_CASE.same(field.path(), name))
            .findFirst();
    if (found.isEmpty()) {
      return BuiltInPolicies.breach(dataset, "has no field " + Quoted.of(name), remediation);
    }
    DataType type = found.get().type();
    return wanted.isEmpty() || Types.accepts(wanted.get(), type, CaseSensitivity.IGNORE_CASE)
        ? Stream.empty()
        : BuiltInPolicies.breach(
            dataset, "declares " + Quoted.of(name) + " as " + type, remediation);
  }

  static Stream<Breach> named(Policy policy, Dataset dataset) {
    String regex = policy.text("pattern").orElseThrow();
    SafePattern pattern = SafePattern.compile(regex);
    Map<String, String> names = new LinkedHashMap<>();
    declared(dataset).forEach(field -> names.putIfAbsent(field.path(), field.name()));
    String rename = "Rename it so that its whole name matches " + Quoted.of(regex) + ".";
    String shorten = "Shorten the name, or simplify the pattern " + Quoted.of(regex) + ".";
    String tooSlow = ", on which the naming convention's pattern takes too many steps";
    return names.entrySet().stream()
        .flatMap(
            field -> {
              String has = "has the field " + Quoted.of(field.getKey());
              return switch (pattern.matchWhole(field.getValue())) {
                case MATCH -> Stream.empty();
                case NO_MATCH ->
                    BuiltInPolicies.breach(
                        dataset, has + ", against the naming convention", rename);
                case UNDECIDED -> BuiltInPolicies.breach(dataset, has + tooSlow, shorten);
              };
            });
  }

  private static Stream<Declared> declared(Dataset dataset) {
    List<Declared> all = new ArrayList<>();
    addFields("", dataset.fields(), all);
    return all.stream();
  }

  private static void addFields(String prefix, List<Field> fields, List<Declared> all) {
    for (Field field : fields) {
      String path = prefix + field.name();
      all.add(new Declared(path, field.name(), field.type()));
      addFields(path + ".", field.properties(), all);
      addMembers(path + ".", field.type(), all);
    }
  }

  private static void addMembers(String prefix, DataType type, List<Declared> all) {
    if (type instanceof ArrayOf array) {
      addMembers(prefix, array.element(), all);
    } else if (type instanceof MapOf map) {
      addMembers(prefix, map.key(), all);
      addMembers(prefix, map.value(), all);
    } else if (type instanceof StructOf struct) {
      for (DataType.Member member : struct.members()) {
        all.add(new Declared(prefix + member.name(), member.name(), member.type()));
        addMembers(prefix + member.name() + ".", member.type(), all);
      }
    }
  }
}
