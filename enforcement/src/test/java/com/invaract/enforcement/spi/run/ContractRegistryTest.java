package com.invaract.enforcement.spi.run;

import static com.invaract.enforcement.spi.run.JobRunTest.CONTRACT;
import static com.invaract.enforcement.spi.run.JobRunTest.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.contract.spi.Sha256;
import com.invaract.verification.notification.testing.CapturedLog;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContractRegistryTest {
  private static final String TOKEN = "s3cr3t-token";

  @RegisterExtension final CapturedLog log = new CapturedLog();
  private final FleetJob job = new FleetJob();
  private final List<HttpServer> servers = new ArrayList<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();

  @AfterEach
  void theTokenIsInNoLogOrEvent() {
    servers.forEach(server -> server.stop(0));
    assertThat(log.text() + job.events).doesNotContain(TOKEN);
  }

  @ParameterizedTest
  @CsvSource({
    "orders@1.0.0, 1.0.0",
    "orders, latest",
    "orders@latest, latest",
    "orders@1.0, 1.0",
    "orders@v1.0.0, v1.0.0"
  })
  void theContractIsFetchedWithTheTokenAndEnforced(String reference, String version)
      throws IOException {
    JobRun run = start(serve(answering(200)) + "/base/", "contract=registry://" + reference);

    assertThatThrownBy(() -> run.check(write("totals", "other")))
        .hasMessageContaining("MISSING_OUTPUT_FIELD");
    assertThat(requests)
        .containsExactly("/base/contracts/orders/versions/" + version + " Bearer " + TOKEN);
    assertThat(job.events.get(0).toJson()).contains(Sha256.hex(CONTRACT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"refunds@1.0.0", "refunds", "orders@1.0.1", "orders@1.1", "orders@2.0.0"})
  void anAnswerThatIsAnotherContractStopsTheJob(String reference) throws IOException {
    String url = serve(answering(200));

    assertThatThrownBy(() -> start(url, "contract=registry://" + reference))
        .hasMessageContaining(
            "answered registry://" + reference + " with another contract, 'orders@1.0.0'");
    assertThat(job.verdicts()).containsExactly("FAILED [INVALID_CONTRACT]");
  }

  @Test
  void aServerErrorIsTriedAgain() throws IOException {
    String url = serve(exchange -> answering(requests.size() < 2 ? 503 : 200).handle(exchange));

    assertThat(start(url).verifier()).isPresent();
    assertThat(requests).hasSize(2);
  }

  @Test
  void only404IsAMissingContract() throws IOException {
    String url = serve(answering(404));

    assertThat(start(url).isOff()).isTrue();
    assertThatThrownBy(() -> start(url, "onMissingContract=fail"))
        .hasMessageContaining("the registry has no registry://orders@1.0.0");
    assertThat(requests).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"500, 3", "401, 1", "204, 1"})
  void anyOtherStatusStopsTheJob(int status, int tries) throws IOException {
    String url = serve(answering(status));

    assertThatThrownBy(() -> start(url)).hasMessageContaining("HTTP status " + status);
    assertThat(requests).hasSize(tries);
    assertThat(job.verdicts()).containsExactly("FAILED [INVALID_CONTRACT]");
  }

  @Test
  void soDoesARegistryThatIsDown() throws IOException {
    String url = serve(answering(200));
    servers.remove(0).stop(0);

    assertThatThrownBy(() -> start(url))
        .hasMessageContainingAll(url, "ConnectException", "after 3 attempt");
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 307, 308})
  void aRedirectIsNotFollowed(int status) throws IOException {
    String other = serve(answering(200));
    String url =
        serve(
            exchange -> {
              exchange.getResponseHeaders().add("Location", other + "/moved");
              answering(status).handle(exchange);
            });

    assertThatThrownBy(() -> start(url)).hasMessageContaining("redirects are not followed");
    assertThat(requests).singleElement().asString().startsWith("/contracts/");
  }

  @Test
  void anEndlessAnswerIsRefused() throws IOException {
    String url =
        serve(
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              while (true) {
                exchange.getResponseBody().write(new byte[1 << 16]);
              }
            });

    assertThatThrownBy(() -> start(url)).hasMessageContaining("larger than the limit of 16 MB");
  }

  @ParameterizedTest
  @CsvSource({
    "contract=registry://../orders@1.0, must be registry://id@version",
    "contract=registry://orders@.., must be registry://id@version",
    "registryUrl=, needs --fake-registryUrl",
    "registryUrl=127.0.0.1:1, needs --fake-registryUrl",
    "registryUrl=http://me:s3cr3t-token@127.0.0.1:1, without a user",
    "registryUrl=http://127.0.0.1:1?key=s3cr3t-token, a query",
    "registryTokenEnv=s3cr3t-token, must name an environment variable",
    "registryTokenEnv=TWO_LINES, holds only the token"
  })
  void aBadSettingSendsNothing(String setting, String message) throws IOException {
    String url = serve(answering(200));
    job.engine.environment.put("TWO_LINES", TOKEN + "\nmore");

    assertThatThrownBy(() -> start(url, setting))
        .hasMessageContaining(message)
        .hasMessageNotContaining(TOKEN);
    assertThat(requests).isEmpty();
  }

  private JobRun start(String url, String... more) {
    job.engine.environment.put("TOKEN", TOKEN + "\n");
    List<String> all =
        new ArrayList<>(
            List.of(
                "contract=registry://orders@1.0.0",
                "registryUrl=" + url,
                "registryTokenEnv=TOKEN",
                "onMissingContract=off"));
    all.addAll(List.of(more));
    return job.start(all.toArray(String[]::new));
  }

  private static HttpHandler answering(int status) {
    return exchange -> {
      byte[] body = CONTRACT.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, status == 200 ? body.length : -1);
      if (status == 200) {
        exchange.getResponseBody().write(body);
      }
      exchange.close();
    };
  }

  private String serve(HttpHandler handler) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              exchange.getRequestURI()
                  + " "
                  + exchange.getRequestHeaders().getFirst("Authorization"));
          handler.handle(exchange);
        });
    server.start();
    servers.add(server);
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }
}
