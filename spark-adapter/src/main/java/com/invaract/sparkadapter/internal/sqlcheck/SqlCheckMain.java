package com.invaract.sparkadapter.internal.sqlcheck;

import static java.util.Objects.requireNonNull;

import com.invaract.sparkadapter.internal.shim.SparkVersionCheck;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import scala.runtime.BoxedUnit;

/**
 * The process that {@code invaract check} starts, in a temporary folder. It reads {@code
 * request.properties} there and leaves {@code findings.properties}.
 */
public final class SqlCheckMain {
  private SqlCheckMain() {}

  public static void main(String[] args) throws IOException {
    SparkVersionCheck.require();
    Properties request = new Properties();
    try (InputStream in = Files.newInputStream(Path.of("request.properties"))) {
      request.load(in);
    }
    Map<String, String> files = section(request, "file.");
    SparkContext context =
        new SparkContext(
            new SparkConf(false)
                .setMaster("local[1]")
                .setAppName("invaract check")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.hadoop.fs.defaultFS", "file:///"));
    List<SqlFinding> findings;
    try {
      findings =
          new SqlCheck(section(request, "own."), section(request, "conf."))
              .run(
                  IntStream.range(0, files.size())
                      .mapToObj(i -> requireNonNull(files.get(String.valueOf(i))))
                      .toList(),
                  context,
                  install ->
                      SparkSession.builder()
                          .withExtensions(
                              extensions -> {
                                install.accept(extensions);
                                return BoxedUnit.UNIT;
                              })
                          .getOrCreate());
    } finally {
      context.stop();
    }
    try (OutputStream out = Files.newOutputStream(Path.of("findings.properties"))) {
      answer(findings).store(out, null);
    }
  }

  private static Properties answer(List<SqlFinding> findings) {
    Properties answer = new Properties();
    for (int i = 0; i < findings.size(); i++) {
      SqlFinding finding = findings.get(i);
      answer.setProperty(i + ".severity", finding.severity().name());
      answer.setProperty(i + ".type", finding.type());
      answer.setProperty(i + ".message", finding.message());
      answer.setProperty(i + ".remediation", finding.remediation());
      answer.setProperty(i + ".at.file", finding.position().file());
      answer.setProperty(i + ".at.line", String.valueOf(finding.position().line()));
      answer.setProperty(i + ".declared.file", finding.declaredAt().file());
      answer.setProperty(i + ".declared.line", String.valueOf(finding.declaredAt().line()));
    }
    return answer;
  }

  private static Map<String, String> section(Properties request, String prefix) {
    Map<String, String> entries = new TreeMap<>();
    request.stringPropertyNames().stream()
        .filter(key -> key.startsWith(prefix))
        .forEach(key -> entries.put(key.substring(prefix.length()), request.getProperty(key)));
    return entries;
  }
}
