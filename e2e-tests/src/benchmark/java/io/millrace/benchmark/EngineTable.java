package io.millrace.benchmark;

import io.millrace.benchmark.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The engines on the workloads, with state in memory, and the chart of that.
 *
 * @param whole whether slow engines read the whole input too
 */
record EngineTable(List<Engine> engines, boolean whole) implements Table<Workload> {
  private static final String MEAN = "geometric mean";

  @Override
  public String name() {
    return "engines";
  }

  @Override
  public List<Workload> lines() {
    return Workload.ALL;
  }

  @Override
  public void print(List<Workload> workloads, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    Comparison comparison =
        new Comparison(engines, session.startUp(engines, session.setup(), Server.NONE));
    Map<String, Comparison.Heat> lines = new LinkedHashMap<>();
    for (Workload workload : workloads) {
      heats(workload)
          .forEach(
              (divisor, heat) -> {
                String name = workload.nameOnOneIn(divisor);
                lines.put(
                    name,
                    () ->
                        session
                            .trial(name, workload, session.bids() / divisor)
                            .run(heat, session.repeats(), session.setup()));
              });
    }
    List<Trial.Result> results = comparison.print("Workload", lines, session);
    if (engines.get(0).equals(Engine.MILLRACE)) {
      Files.writeString(
          session.directory().resolve("performance.svg"), chart(workloads, comparison, results));
    }
  }

  /** The engines that read each part of the input. The first reads every part that another does. */
  private Map<Integer, List<Engine>> heats(Workload workload) {
    List<Engine> able = engines.stream().filter(engine -> engine.runs(workload)).toList();
    Map<Integer, List<Engine>> heats = new TreeMap<>();
    for (Engine engine : able.size() > 1 ? able.subList(1, able.size()) : able) {
      Engine first = able.get(0);
      int divisor = whole ? 1 : Math.max(first.divisor(workload), engine.divisor(workload));
      List<Engine> heat = heats.computeIfAbsent(divisor, unused -> new ArrayList<>(List.of(first)));
      if (!engine.equals(first)) {
        heat.add(engine);
      }
    }
    return heats;
  }

  private static String chart(
      List<Workload> workloads, Comparison comparison, List<Trial.Result> results) {
    List<String> rows = new ArrayList<>(List.of(MEAN));
    workloads.forEach(workload -> rows.add(workload.name()));
    return Chart.of(
        rows,
        List.of(
            new Chart.Panel(
                "Against Flink SQL (goals: each 2×, mean 3×)",
                List.of(2, 3),
                ratios(Engine.FLINK_SQL, comparison, results)),
            new Chart.Panel(
                "Against Siddhi (goal: mean 2×)",
                List.of(2),
                ratios(Engine.SIDDHI, comparison, results))));
  }

  private static Map<String, Ratio> ratios(
      Engine peer, Comparison comparison, List<Trial.Result> results) {
    Map<String, Ratio> ratios = new HashMap<>();
    for (Trial.Result result : results) {
      comparison
          .ratio(result, peer)
          .ifPresent(ratio -> ratios.put(result.trial().workload().name(), ratio));
    }
    comparison.mean(results, peer).ifPresent(mean -> ratios.put(MEAN, mean));
    return ratios;
  }
}
