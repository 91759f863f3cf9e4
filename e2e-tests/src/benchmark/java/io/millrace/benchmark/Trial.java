package io.millrace.benchmark;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.workload.Query;
import io.millrace.benchmark.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One workload on one input: a line of the report.
 *
 * @param directory where each engine's last run is left
 */
record Trial(String name, Workload workload, List<FeedFile> inputs, Path directory) {
  /** Each engine's median time, and the rows that each of them wrote for each query. */
  record Result(Trial trial, List<RowDigest> digests, Map<Engine, Timing> timings) {
    boolean has(Engine engine) {
      return timings.containsKey(engine);
    }

    Timing of(Engine engine) {
      return requireNonNull(timings.get(engine));
    }

    long rows() {
      return digests.stream().mapToLong(RowDigest::rows).sum();
    }
  }

  long events() {
    return inputs.stream().mapToLong(FeedFile::lines).sum();
  }

  Trial in(Path other) {
    return new Trial(name, workload, inputs, other);
  }

  Path directory(Engine engine) {
    return directory.resolve(engine.name());
  }

  /** That of Millrace's last run. */
  FlinkLog log() throws IOException {
    return FlinkLog.of(directory(Engine.MILLRACE), workload.name());
  }

  /** Runs Millrace alone. */
  Result run(Repeats repeats, Setup setup)
      throws IOException, InterruptedException, BenchmarkFailure {
    return run(List.of(Engine.MILLRACE), repeats, setup);
  }

  /** Runs with the server that the workload asks for. */
  Result run(List<Engine> engines, Repeats repeats, Setup setup)
      throws IOException, InterruptedException, BenchmarkFailure {
    try (Server server = Server.of(workload, setup.settings())) {
      return run(engines, repeats, setup, server);
    }
  }

  /**
   * Engines take turns, so that a slow spell of the machine does not fall on one of them. The first
   * must finish, since the others are held to its rows.
   */
  Result run(List<Engine> engines, Repeats repeats, Setup setup, Server server)
      throws IOException, InterruptedException, BenchmarkFailure {
    Map<Engine, List<Timing>> runs = new LinkedHashMap<>();
    Map<String, RowDigest> expected = new LinkedHashMap<>();
    for (int repeat = 0; repeat < repeats.most(); repeat++) {
      for (Engine engine : engines) {
        List<Timing> earlier = runs.computeIfAbsent(engine, unused -> new ArrayList<>());
        if (repeats.areEnough(earlier)) {
          continue;
        }
        Timing timing = time(engine, setup.with(server.prepare(workload, inputs)));
        System.err.printf(
            Locale.ROOT,
            "%-24s %-18s %7.2f s, CPU %7.2f s%n",
            name,
            engine.name(),
            timing.seconds(),
            timing.cpuSeconds());
        earlier.add(timing);
        if (!timing.ended()) {
          compareRows(engine, engines.get(0), expected, server);
        } else if (engine.equals(engines.get(0))) {
          throw new BenchmarkFailure(
              "%s did not finish %s within --limit".formatted(engine.name(), name));
        }
      }
    }
    return new Result(
        this,
        List.copyOf(expected.values()),
        Map.copyOf(Maps.transformValues(runs, Timing::median)));
  }

  private void compareRows(
      Engine engine, Engine first, Map<String, RowDigest> digests, Server server)
      throws IOException, BenchmarkFailure {
    for (Query query : workload.queries()) {
      Path output = directory(engine).resolve(query.name());
      server.collect(query, output);
      RowDigest actual = RowDigest.of(output, query.partitionBy());
      RowDigest expected = digests.computeIfAbsent(query.name(), unused -> actual);
      if (actual.rows() == 0) {
        throw new BenchmarkFailure(
            output + " holds no rows, which proves nothing; try more events");
      }
      if (!actual.equals(expected)) {
        throw new BenchmarkFailure(
            "%s holds %s, but %s first gave %s".formatted(output, actual, first.name(), expected));
      }
    }
  }

  private Timing time(Engine engine, Setup setup)
      throws IOException, InterruptedException, BenchmarkFailure {
    Path own = Launch.emptied(directory(engine));
    return new Launch(engine.prepare(workload, inputs, own, setup), own).time(setup.limit());
  }
}
