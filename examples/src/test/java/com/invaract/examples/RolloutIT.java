package com.invaract.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code dev/rollout}, and then submits its broken job once more in the same installation. */
class RolloutIT {
  private static final String TOKEN = "s3cr3t-token";
  private static final String MARK = "== From the registry";
  private static final List<String> requests = new CopyOnWriteArrayList<>();

  @TempDir static Path folder;
  private static String demo;
  private static String fromRegistry;

  @BeforeAll
  static void runTheScript() throws Exception {
    Files.deleteIfExists(page());
    HttpServer registry = serve(folder.resolve("staging_swap.yaml"));
    Script script;
    try {
      Files.writeString(
          folder.resolve("pinned.properties"),
          """
          spark.invaract.onViolation=fail
          spark.invaract.registryUrl=http://127.0.0.1:%d
          spark.invaract.registryTokenEnv=REGISTRY_TOKEN
          """
              .formatted(registry.getAddress().getPort()));
      script =
          Script.run(
              """
              source dev/rollout
              echo '%s'
              mv contracts/staging_swap.yaml '%s'
              export INVARACT_PINNED_CONF='%<s/pinned.properties' REGISTRY_TOKEN=%s
              options=(--conf spark.invaract.contract=registry://staging_swap@0.1.0 --conf spark.invaract.onViolation=warn)
              : >spark.log
              night 2026-03-09 fleet/jobs/staging_swap.sql
              cat spark.log; tail -n 2 events.jsonl
              """
                  .formatted(MARK, folder, TOKEN));
    } finally {
      registry.stop(0);
    }
    assertThat(script.status()).as(script.output()).isZero();
    int mark = script.output().indexOf(MARK);
    demo = script.output().substring(0, mark);
    fromRegistry = script.output().substring(mark);
  }

  @Test
  void oneConfigurationDraftsEachJobAndThenEnforcesIt() {
    assertThat(demo)
        .containsSubsequence(
            "Sunday night",
            "staging_swap: succeeded",
            "5 jobs: 5 ready",
            "stagedAt:",
            "Monday night",
            "dbt_view: succeeded",
            "dbt_table: succeeded",
            "backfill: succeeded",
            "staging_swap: failed",
            "[MISSING_OUTPUT_FIELD]",
            "partner_export: succeeded",
            "country|revenue",
            "5 jobs: 1 failing, 4 passing")
        .doesNotContain(" INFO ", " WARN ");
  }

  @Test
  void theLineageShowsAPatternOnceAndNoScratch() throws IOException {
    String html = Files.readString(page());
    String lineage = html.substring(html.indexOf("<svg"), html.lastIndexOf("</svg>"));

    assertThat(lineage)
        .contains("dw.country_totals", "tmp_{id}")
        .doesNotContain("country_totals_new", "country_totals_old")
        .doesNotContainPattern("tmp_\\p{XDigit}{8}");
  }

  @Test
  void aRegistrysContractIsEnforcedAndItsTokenIsNotShown() {
    assertThat(requests).containsExactly("/contracts/staging_swap/versions/0.1.0 Bearer " + TOKEN);
    assertThat(fromRegistry)
        .contains("Invaract enforces contract staging_swap@0.1.0", "\"contractDigest\"")
        .doesNotContain(TOKEN);
  }

  @Test
  void aPinnedSettingBeatsTheJobs() {
    assertThat(fromRegistry)
        .containsSubsequence("staging_swap: failed", "[MISSING_OUTPUT_FIELD]")
        .contains("ignores the job's spark.invaract.onViolation, which INVARACT_PINNED_CONF pins");
  }

  private static Path page() {
    return Script.ROOT.resolve("examples/target/rollout.html");
  }

  private static HttpServer serve(Path contract) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String authorization = exchange.getRequestHeaders().getFirst("Authorization");
          requests.add(exchange.getRequestURI() + " " + authorization);
          exchange.sendResponseHeaders(200, Files.size(contract));
          Files.copy(contract, exchange.getResponseBody());
          exchange.close();
        });
    server.start();
    return server;
  }
}
