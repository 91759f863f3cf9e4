package io.millrace.benchmark;

import io.millrace.benchmark.workload.Family;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The comparison of engines, as lines of Markdown. A ratio says how many times as fast the first
 * engine is. The cells of an engine that was not in a trial are empty.
 */
record Comparison(List<Engine> engines, Trial.Result startUp) {
  /** Runs the trial of one line. */
  interface Heat {
    Trial.Result run() throws IOException, InterruptedException, BenchmarkFailure;
  }

  /** Prints a table with these lines, by their names, and gives the results of those that ran. */
  List<Trial.Result> print(String title, Map<String, Heat> lines, Session session)
      throws IOException, InterruptedException {
    System.out.println(header(title));
    System.out.println(row(startUp));
    List<Trial.Result> results = new ArrayList<>();
    for (Map.Entry<String, Heat> line : lines.entrySet()) {
      session.print(
          line.getKey(),
          () -> {
            Trial.Result result = line.getValue().run();
            results.add(result);
            return row(result);
          });
    }
    means(results).forEach(System.out::println);
    return results;
  }

  private String header(String title) {
    List<String> header = new ArrayList<>(List.of(title, "Events", "Rows out"));
    engines.forEach(engine -> header.add(engine.name()));
    others().forEach(engine -> header.add("vs " + engine.name()));
    return Report.header(header);
  }

  private String row(Trial.Result result) {
    List<String> cells =
        new ArrayList<>(
            List.of(
                result.trial().name(),
                Report.count(result.trial().events()),
                Report.count(result.rows())));
    engines.forEach(
        engine -> cells.add(result.has(engine) ? Report.seconds(result.of(engine)) : ""));
    others().forEach(engine -> cells.add(ratio(result, engine).map(Ratio::toString).orElse("")));
    return Report.line(cells);
  }

  /** A line for each family if there are several, and one for all. */
  private List<String> means(List<Trial.Result> results) {
    Map<Family, List<Trial.Result>> families =
        results.stream()
            .collect(
                Collectors.groupingBy(
                    result -> result.trial().workload().family(),
                    TreeMap::new,
                    Collectors.toList()));
    List<String> lines = new ArrayList<>();
    if (families.size() > 1) {
      families.forEach((family, own) -> lines.add(meanRow("geometric mean, " + family, own)));
    }
    lines.add(meanRow("geometric mean", results));
    return lines;
  }

  private String meanRow(String title, List<Trial.Result> results) {
    List<String> cells = new ArrayList<>(List.of(title, "", ""));
    engines.forEach(unused -> cells.add(""));
    for (Engine engine : others()) {
      cells.add(mean(results, engine).map(mean -> "**" + mean + "**").orElse(""));
    }
    return Report.line(cells);
  }

  private List<Engine> others() {
    return engines.subList(1, engines.size());
  }

  Optional<Ratio> mean(List<Trial.Result> results, Engine other) {
    List<Ratio> ratios = results.stream().flatMap(result -> ratio(result, other).stream()).toList();
    return ratios.isEmpty() ? Optional.empty() : Optional.of(Ratio.geometricMean(ratios));
  }

  Optional<Ratio> ratio(Trial.Result result, Engine other) {
    Engine first = engines.get(0);
    return result.has(other) && result.has(first)
        ? Optional.of(
            Ratio.of(Ratio.Run.of(other, result, startUp), Ratio.Run.of(first, result, startUp)))
        : Optional.empty();
  }
}
