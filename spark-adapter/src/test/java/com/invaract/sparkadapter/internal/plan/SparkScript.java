package com.invaract.sparkadapter.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.invaract.sparkadapter.internal.Scala;
import java.io.IOException;
import java.net.JarURLConnection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.TableFunctionRegistry;

/** SQL statements that Spark's own authors wrote, to be run in order in one session. */
record SparkScript(String name, List<String> statements) {
  private static final int FUNCTIONS_PER_SCRIPT = 25;
  private static final Pattern EXAMPLE = Pattern.compile("(?ms)^\\s*> (.+?);[ \\t]*$");

  /** The examples of each function in Spark's registries, by the function's name. */
  static Map<String, List<String>> examples() {
    Map<String, String> texts = new TreeMap<>();
    Scala.map(FunctionRegistry.expressions())
        .forEach((name, entry) -> texts.put(name, entry._1().getExamples()));
    Scala.map(TableFunctionRegistry.logicalPlans())
        .forEach((name, entry) -> texts.merge(name, entry._1().getExamples(), String::concat));
    Map<String, List<String>> examples = new TreeMap<>();
    texts.forEach(
        (name, text) ->
            examples.put(
                name, EXAMPLE.matcher(text).results().map(m -> m.group(1)).distinct().toList()));
    return examples;
  }

  static List<SparkScript> ofFunctions() {
    List<Map.Entry<String, List<String>>> all = List.copyOf(examples().entrySet());
    List<SparkScript> scripts = new ArrayList<>();
    for (int i = 0; i < all.size(); i += FUNCTIONS_PER_SCRIPT) {
      var some = all.subList(i, Math.min(all.size(), i + FUNCTIONS_PER_SCRIPT));
      scripts.add(
          new SparkScript(
              "functions/" + some.get(0).getKey(),
              some.stream().flatMap(function -> function.getValue().stream()).toList()));
    }
    return scripts;
  }

  /** The files of {@code sql-tests/inputs} in Spark's tests jar. */
  static List<SparkScript> ofSqlTests() throws IOException {
    JarFile jar =
        ((JarURLConnection)
                SparkScript.class.getResource("/sql-tests/inputs/cte.sql").openConnection())
            .getJarFile();
    List<SparkScript> scripts = new ArrayList<>();
    for (JarEntry file : jar.stream().sorted(Comparator.comparing(JarEntry::getName)).toList()) {
      if (file.getName().matches("sql-tests/inputs/.*\\.sql")) {
        String text = new String(jar.getInputStream(file).readAllBytes(), UTF_8) + "\n";
        scripts.add(
            new SparkScript(
                file.getName(),
                Stream.of(text.replaceAll("(?m)^\\s*--.*", "").split(";\\s*(--.*)?\\n", -1))
                    .map(String::strip)
                    .filter(statement -> !statement.isEmpty())
                    .toList()));
      }
    }
    return scripts;
  }
}
