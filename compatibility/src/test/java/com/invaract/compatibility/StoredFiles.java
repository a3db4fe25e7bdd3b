package com.invaract.compatibility;

import com.invaract.contract.Constraint;
import com.invaract.contract.ContractParser;
import com.invaract.contract.DataType;
import com.invaract.contract.OrgPolicyParser;
import com.invaract.contract.Position;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.platform.commons.support.ReflectionSupport;

/** Describes every value that the parsers read from a release's contracts and policies. */
final class StoredFiles {
  private StoredFiles() {}

  static Snapshot describe(Path release) {
    Map<String, List<String>> files = new TreeMap<>();
    for (Path file : Snapshot.filesIn(release.resolve("contracts"))) {
      files.put("contracts/" + file.getFileName(), values(ContractParser.parse(file)));
    }
    for (Path file : Snapshot.filesIn(release.resolve("policies"))) {
      files.put("policies/" + file.getFileName(), values(OrgPolicyParser.parse(file)));
    }
    return new Snapshot(files);
  }

  private static List<String> values(Object parsed) {
    List<String> values = new ArrayList<>();
    add("", parsed, values);
    return values;
  }

  private static void add(String path, Object value, List<String> values) {
    if (value instanceof Position position) {
      values.add(path + " = line " + position.line());
    } else if (value instanceof List<?> list) {
      values.add(path + " has " + list.size());
      for (int i = 0; i < list.size(); i++) {
        add(path + "[" + i + "]", list.get(i), values);
      }
    } else if (value instanceof Set<?> set) {
      add(path, set.stream().map(String::valueOf).sorted().toList(), values);
    } else if (value instanceof Map<?, ?> options && path.endsWith(".options")) {
      options.entrySet().stream()
          .sorted(Comparator.comparing(option -> option.getKey().toString()))
          .forEach(option -> add(path + "." + option.getKey(), option.getValue(), values));
    } else if (value instanceof Constraint constraint) {
      values.add(path + " = " + constraint);
      add(path + ".strictness", constraint.strictness(), values);
    } else if (value instanceof Record && !(value instanceof DataType)) {
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        // Notices are advice, which a later release may improve.
        if (!component.getName().equals("notices")) {
          add(
              path + "." + component.getName(),
              ReflectionSupport.invokeMethod(component.getAccessor(), value),
              values);
        }
      }
    } else if (value != null) {
      values.add(path + " = " + value);
    }
  }
}
