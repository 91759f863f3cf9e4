package io.millrace.benchmark;

import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.workload.Query;
import io.millrace.benchmark.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Where queries read and write. None of its work is part of a run's time. */
interface Server extends AutoCloseable {
  /** For a workload that reads and writes files. */
  Server NONE = new Server() {};

  static Server of(Workload workload, Settings settings) throws IOException {
    return switch (workload.transport()) {
      case FILES -> NONE;
      case KAFKA -> new KafkaServer(settings.parallelism());
      case JDBC -> new DatabaseServer();
      case HTTP -> new SlowServer();
    };
  }

  /** Readies it for a run, and gives the feeds and queries that it serves, by their names. */
  default Map<String, Outside> prepare(Workload workload, List<FeedFile> inputs)
      throws IOException {
    return Map.of();
  }

  /** Copies what the last run has written for a query into this directory, as JSON Lines. */
  default void collect(Query query, Path output) throws IOException {}

  @Override
  default void close() throws IOException {}
}
