package com.invaract.verification.notification;

import com.invaract.verification.notification.testing.EventSchema;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP endpoint on loopback that records its requests. */
final class Receiver implements AutoCloseable {
  record Request(String method, String target, Headers headers, String body) {}

  interface Answer {
    /** {@code number} counts the requests from 1. */
    void give(HttpExchange exchange, int number) throws IOException, InterruptedException;
  }

  final List<Request> requests = new CopyOnWriteArrayList<>();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  Receiver(Answer answer) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String body =
                new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            requests.add(
                new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    body));
            answer.give(exchange, requests.size());
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
  }

  static Receiver answering(int status) throws IOException {
    return new Receiver((exchange, number) -> exchange.sendResponseHeaders(status, -1));
  }

  static Receiver hanging() throws IOException {
    return new Receiver((exchange, number) -> new CountDownLatch(1).await());
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/events";
  }

  List<String> ids() {
    return EventSchema.ids(requests.stream().map(Request::body).toList());
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
