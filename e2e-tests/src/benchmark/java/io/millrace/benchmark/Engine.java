package io.millrace.benchmark;

import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.peer.DataStreamPeer;
import io.millrace.benchmark.peer.FlinkSqlPeer;
import io.millrace.benchmark.workload.FlinkSqlQuery;
import io.millrace.benchmark.workload.HandWrittenQuery;
import io.millrace.benchmark.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A way to run a workload as a process, which writes each query's rows to a directory of its name.
 */
interface Engine {
  Engine MILLRACE = new MillraceEngine("millrace", true);
  Engine FLINK_SQL = new FlinkEngine("flink-sql", FlinkSqlPeer.class, FlinkSqlQuery.class);
  Engine SIDDHI = new SiddhiEngine("siddhi");

  /** The first is the one that the others are compared with. */
  List<Engine> ALL =
      List.of(
          MILLRACE,
          new MillraceEngine("millrace-sorting", false),
          FLINK_SQL,
          SIDDHI,
          new FlinkEngine("datastream", DataStreamPeer.class, HandWrittenQuery.class));

  static Engine named(String name) {
    return ALL.stream()
        .filter(engine -> engine.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the engines are " + ALL.stream().map(Engine::name).toList()));
  }

  String name();

  /** Whether the workload is written for this engine. */
  boolean runs(Workload workload);

  /** An engine that would take minutes is compared on one part in so many of the input. */
  int divisor(Workload workload);

  /** Writes what the process needs to its working directory, and returns its command. */
  List<String> prepare(Workload workload, List<FeedFile> inputs, Path directory, Setup setup)
      throws IOException;
}
