package io.millrace.benchmark;

import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.workload.Query;
import io.millrace.benchmark.workload.Workload;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** An HTTP server that takes one row at a time, and pauses before it answers. */
final class SlowServer implements Server {
  private static final String HOST = "127.0.0.1";
  private static final Duration PAUSE = Duration.ofMillis(1);

  private final Path rows = Files.createTempFile("millrace-posted-", ".jsonl");
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddresses.forString(HOST), 0), 0);

  SlowServer() throws IOException {
    server.createContext("/", this::take);
    server.start();
  }

  private void take(HttpExchange exchange) throws IOException {
    try (exchange) {
      try (OutputStream file = Files.newOutputStream(rows, StandardOpenOption.APPEND)) {
        exchange.getRequestBody().transferTo(file);
        file.write('\n');
      }
      LockSupport.parkNanos(PAUSE.toNanos());
      exchange.sendResponseHeaders(HttpURLConnection.HTTP_NO_CONTENT, -1);
    }
  }

  @Override
  public Map<String, Outside> prepare(Workload workload, List<FeedFile> inputs) throws IOException {
    Files.writeString(rows, "");
    String options = "{url: 'http://%s:%d/'}".formatted(HOST, server.getAddress().getPort());
    return Map.of(workload.queries().get(0).name(), new Outside("http", options, Map.of()));
  }

  @Override
  public void collect(Query query, Path output) throws IOException {
    Files.move(rows, Files.createDirectories(output).resolve("posted.jsonl"));
  }

  @Override
  public void close() throws IOException {
    server.stop(0);
    Files.deleteIfExists(rows);
  }
}
