package com.invaract.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class EventScriptsIT {
  @Test
  void theRegressionRunShowsBothPathsWithTheirEvents() throws Exception {
    Script script = Script.run("dev/regression");

    assertThat(script.status()).as(script.output()).isZero();
    assertThat(eventTypes(script.output()))
        .containsExactly("CONTRACT_VALIDATION", "WRITE", "CONTRACT_VALIDATION");
  }

  @Test
  void theCatalogDemoWritesOnlyToTheRegisteredTable() throws Exception {
    Script script = Script.run("dev/catalog-registration-demo");

    assertThat(script.status()).as(script.output()).isZero();
    assertThat(script.output())
        .containsSubsequence(
            "Scenario: pass",
            "\"location\":\"embedded:jdbc:derby:",
            "\"table\":\"sales_tbl\",\"technology\":\"hive\"",
            "\"totalWrites\":1",
            "Result: written. Rows in the table: 1",
            "Scenario: missing-registration",
            "Result: rejected with MISSING_OUTPUT_CATALOG_REGISTRATION. Rows in the table: 1",
            "Scenario: wrong-metastore",
            "Result: rejected with OUTPUT_CATALOG_MISMATCH. Rows in the table: 1");
    assertThat(eventTypes(script.output()))
        .containsExactly(
            "CONTRACT_VALIDATION",
            "WRITE",
            "JOB_SUMMARY",
            "CONTRACT_VALIDATION",
            "JOB_SUMMARY",
            "CONTRACT_VALIDATION",
            "JOB_SUMMARY");
  }

  private static List<String> eventTypes(String output) {
    return output
        .lines()
        .filter(line -> line.startsWith("{"))
        .map(line -> line.replaceFirst(".*\"eventType\":\"(\\w+)\".*", "$1"))
        .toList();
  }
}
