package com.invaract.sparkadapter.linkage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The adapter's classes that may be loaded on a given class path. */
final class AdapterClasses {
  /** Classes of ours, as patterns, and the class without which the adapter never loads them. */
  private static final Map<String, String> OPTIONAL =
      Map.of(
          ".*/connector/delta/.*", "org/apache/spark/sql/delta/DeltaLog",
          ".*/DeltaIdentities", "org/apache/spark/sql/delta/GenerateIdentityValues",
          ".*/connector/iceberg/.*", "org/apache/iceberg/spark/SparkCatalog",
          ".*/connector/hudi/.*", "org/apache/hudi/DefaultSource",
          ".*/shim/(Spark4|CallCheckRule).*", "org/apache/spark/sql/classic/SparkSession");

  private AdapterClasses() {}

  static List<String> loadedOn(ClassPath target, Path classes) throws IOException {
    try (Stream<Path> files = Files.walk(classes.resolve("com/invaract/sparkadapter"))) {
      return files
          .map(file -> classes.relativize(file).toString().replace('\\', '/'))
          .filter(file -> file.endsWith(".class"))
          .map(file -> file.replaceFirst("\\.class$", ""))
          .filter(name -> isLoaded(name, target))
          .toList();
    }
  }

  private static boolean isLoaded(String name, ClassPath target) {
    return OPTIONAL.entrySet().stream()
        .noneMatch(each -> name.matches(each.getKey()) && target.find(each.getValue()).isEmpty());
  }
}
