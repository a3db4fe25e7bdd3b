package com.invaract.benchmarks.driver;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructType;

/** A way in which a job can be large. Each has every kind of check to pass. */
enum Shape {
  COLUMNS("columns", 500),
  UNION("branches of a union", 100),
  DEPTH("steps deep", 100),
  DATASETS("datasets in the contract", 1000),
  PATHS("paths in a read", 1000),
  DOUBLING("steps of c + c", 30);

  final String label;
  final int size;

  Shape(String label, int size) {
    this.label = label;
    this.size = size;
  }

  StructType schema(int n) {
    return StructType.fromDDL(each(this == COLUMNS ? n : 5, i -> "c" + i + " long", ", "));
  }

  String contract(int n, String table) {
    String source =
        Driver.dataset(
            "source",
            folder(n).toString(),
            ", type: SOURCE",
            schema(n).add("secret", "string"),
            field ->
                field.name().equals("secret")
                    ? ", sensitivityTags: [pii]"
                    : ", constraints: [{type: range, gte: 0}]");
    String others =
        each(
            this == DATASETS ? n : 0,
            i -> Driver.dataset("d" + i, "/lake/d" + i, ", type: SOURCE", schema(n), field -> ""),
            "");
    String output =
        Driver.dataset(
            "out",
            table,
            ", derivedFrom: [source]",
            schema(n),
            field -> ", required: true, constraints: [{type: range, lte: 1000000}]");
    return """
        id: growth
        version: 1.0.0
        inputs:
        %s%soutputs:
        %srules:
        - {type: forbid_cross_join}
        - {type: required_filter_columns, columns: [c0]}
        - {type: forbid_sensitive_flow, tags: [pii]}
        """
        .formatted(source, others, output);
  }

  /** The folders that the query reads as the view {@code source}. */
  String[] paths(int n) throws IOException {
    String[] paths = new String[this == PATHS ? n : 1];
    for (int i = 0; i < paths.length; i++) {
      paths[i] = Files.createDirectories(folder(n).resolve("part" + i)).toString();
    }
    return paths;
  }

  String query(int n) {
    String first =
        "SELECT "
            + each(schema(n).size(), i -> "coalesce(c%d, 0) c%d".formatted(i, i), ", ")
            + " FROM source WHERE c0 > ";
    return switch (this) {
      case UNION -> each(n, i -> first + i, " UNION ALL ");
      case DEPTH ->
          nested(
              n / 2, "SELECT c0 + 1 c0, c2 c1, c1 c2, c3, c4 FROM (", first + 0, ") WHERE c1 <> 7");
      case DOUBLING -> nested(n, "SELECT c0, c1 + c1 c1, c2, c3, c4 FROM (", first + 0, ")");
      default -> first + 0;
    };
  }

  private Path folder(int n) {
    return Path.of("in", name() + n).toAbsolutePath();
  }

  private static String nested(int n, String before, String inner, String after) {
    return before.repeat(n) + inner + after.repeat(n);
  }

  private static String each(int n, IntFunction<String> text, String separator) {
    return IntStream.range(0, n).mapToObj(text).collect(joining(separator));
  }
}
