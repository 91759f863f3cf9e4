package io.millrace.benchmark;

import io.millrace.benchmark.bids.Feed;
import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the tables of one benchmark share. A line that fails does not stop the others. */
final class Session {
  /** Next to no input. */
  static final int START_UP_BIDS = 1_000;

  interface Line {
    String measure() throws IOException, InterruptedException, BenchmarkFailure;
  }

  private final Setup setup;
  private final Repeats repeats;
  private final Path directory;
  private final Inputs inputs;
  private final long bids;
  private int failures;

  Session(Setup setup, Repeats repeats, long bids, long seed) throws IOException {
    this.setup = setup;
    this.repeats = repeats;
    this.directory = setup.repository().resolve("e2e-tests/target/benchmark");
    this.inputs = new Inputs(directory.resolve("inputs"), seed);
    this.bids = bids;
  }

  Setup setup() {
    return setup;
  }

  Repeats repeats() {
    return repeats;
  }

  Path directory() {
    return directory;
  }

  Inputs inputs() {
    return inputs;
  }

  long bids() {
    return bids;
  }

  int failures() {
    return failures;
  }

  /** Where the runs of this name are left. */
  Path runs(String name) {
    return directory.resolve("runs").resolve(name.replaceAll("\\W+", "-"));
  }

  Trial trial(String name, Workload workload, long length) throws IOException {
    List<FeedFile> files = new ArrayList<>();
    for (Feed feed : workload.feeds()) {
      files.add(inputs.of(feed, length));
    }
    return new Trial(name, workload, files, runs(name));
  }

  Trial.Result startUp(List<Engine> engines, Setup conditions, Server server)
      throws IOException, InterruptedException, BenchmarkFailure {
    Trial trial = trial("start-up", Workload.named("filter"), START_UP_BIDS);
    // Not reported: every engine's jars enter the page cache.
    trial.run(engines, Repeats.ONCE, conditions, server);
    return trial.run(engines, repeats, conditions, server);
  }

  /** That of Millrace alone, on files. */
  Trial.Result startUp(Setup conditions)
      throws IOException, InterruptedException, BenchmarkFailure {
    return startUp(List.of(Engine.MILLRACE), conditions, Server.NONE);
  }

  void print(String name, Line line) throws IOException, InterruptedException {
    try {
      System.out.println(line.measure());
    } catch (BenchmarkFailure failure) {
      failures++;
      System.err.println("error: " + failure.getMessage());
      System.out.println(Report.line(List.of(name, "failed")));
    }
  }
}
