package io.millrace.benchmark;

import io.millrace.benchmark.workload.Family;
import io.millrace.benchmark.workload.Shares;
import io.millrace.benchmark.workload.Workload;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Millrace and Flink SQL on the workloads, with another state backend or another source. Each runs
 * once, on a share of the input.
 *
 * @param server starts the one that serves all lines
 */
record VariantTable(
    String name,
    String title,
    Predicate<Workload> fits,
    ToIntFunction<Shares> divisor,
    Settings.State state,
    Supplier<Server> server)
    implements Table<Workload> {
  static final VariantTable DISK =
      new VariantTable(
          "disk",
          "On RocksDB",
          workload -> workload.family() != Family.CONNECTORS,
          Shares::disk,
          Settings.State.DISK,
          () -> Server.NONE);

  /** With one partition, events of one millisecond keep the order that they have in a file. */
  static final VariantTable KAFKA =
      new VariantTable(
          "kafka",
          "From Kafka",
          Workload::canComeFromKafka,
          Shares::kafka,
          Settings.State.MEMORY,
          () -> new KafkaServer(1));

  private static final List<Engine> ENGINES = List.of(Engine.MILLRACE, Engine.FLINK_SQL);

  @Override
  public List<Workload> lines() {
    return Workload.ALL.stream().filter(fits).toList();
  }

  @Override
  public void print(List<Workload> workloads, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    Setup setup = session.setup().with(session.setup().settings().with(state));
    try (Server shared = server.get()) {
      Map<String, Comparison.Heat> lines = new LinkedHashMap<>();
      for (Workload workload : workloads) {
        int oneIn = divisor.applyAsInt(workload.shares());
        String line = workload.nameOnOneIn(oneIn);
        lines.put(
            line,
            () ->
                session
                    .trial(line, workload, session.bids() / oneIn)
                    .in(session.runs(name + " " + workload.name()))
                    .run(ENGINES, Repeats.ONCE, setup, shared));
      }
      new Comparison(ENGINES, session.startUp(ENGINES, setup, shared)).print(title, lines, session);
    }
  }
}
