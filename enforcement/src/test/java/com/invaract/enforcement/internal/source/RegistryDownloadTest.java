package com.invaract.enforcement.internal.source;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.verification.notification.spi.RetryPolicy;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryDownloadTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aServerThatStallsBeforeOrWithinItsAnswerIsGivenUp(boolean starts) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          if (starts) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write('#');
            exchange.getResponseBody().flush();
          }
        });
    server.start();
    URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    HttpRequest request = HttpRequest.newBuilder(address).timeout(Duration.ofMillis(300)).build();
    try {
      assertThatThrownBy(new RegistryDownload(request, new RetryPolicy(2, 0, 1, 0))::content)
          .hasMessage("no whole answer within 300 ms, after 2 attempt(s)");
    } finally {
      server.stop(0);
    }
  }
}
