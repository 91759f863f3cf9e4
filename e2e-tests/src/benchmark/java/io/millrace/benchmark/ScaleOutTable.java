package io.millrace.benchmark;

import io.millrace.benchmark.workload.Workload;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Millrace at parallelism 1 and 2, and what an event costs in CPU time and in bytes shuffled. */
final class ScaleOutTable implements Table<Workload> {
  /** A parallelism, and Millrace's start-up at it. */
  private record Tasks(Setup setup, Trial.Result startUp) {
    static Tasks of(int parallelism, Session session)
        throws IOException, InterruptedException, BenchmarkFailure {
      Setup setup = session.setup().with(Settings.usual(parallelism));
      return new Tasks(setup, session.startUp(setup));
    }

    Ratio.Run run(Trial.Result result) {
      return Ratio.Run.of(Engine.MILLRACE, result, startUp);
    }

    String cpu(Trial.Result result) {
      return Report.forAnEvent(
          result.of(Engine.MILLRACE).cpuSeconds() - startUp.of(Engine.MILLRACE).cpuSeconds(),
          result.trial().events());
    }
  }

  @Override
  public String name() {
    return "scale-out";
  }

  @Override
  public List<Workload> lines() {
    return Stream.of("filter", "tumbling", "sliding", "innerJoin", "changingTable", "followedBy")
        .map(Workload::named)
        .toList();
  }

  @Override
  public void print(List<Workload> workloads, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    Tasks one = Tasks.of(1, session);
    Tasks two = Tasks.of(2, session);
    System.out.println(
        Report.header(
            List.of(
                "Scale-out",
                "Events",
                "Parallelism 1",
                "Parallelism 2",
                "Speed-up",
                "CPU for an event, 1",
                "CPU for an event, 2",
                "Shuffled for an event")));
    for (Workload workload : workloads) {
      session.print(workload.name(), () -> row(workload, one, two, session));
    }
  }

  private static String row(Workload workload, Tasks one, Tasks two, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    Trial trial = session.trial(workload.name() + " scale-out", workload, session.bids());
    Trial.Result narrow = trial.run(session.repeats(), one.setup());
    Trial.Result wide = trial.run(session.repeats(), two.setup());
    if (!narrow.digests().equals(wide.digests())) {
      throw new BenchmarkFailure(
          "%s gave %s at parallelism 1, and %s at 2"
              .formatted(workload.name(), narrow.digests(), wide.digests()));
    }
    // So much logging would slow a timed run.
    trial.run(Repeats.ONCE, two.setup().withMillraceFlag(FlinkLog.DEBUG));
    long shuffled = trial.log().shuffledBytes();
    if (shuffled == 0 && workload.measuresTime()) {
      throw new BenchmarkFailure("Flink's log names no channel of " + workload.name());
    }
    return Report.line(
        List.of(
            workload.name(),
            Report.count(trial.events()),
            Report.seconds(narrow.of(Engine.MILLRACE)),
            Report.seconds(wide.of(Engine.MILLRACE)),
            Ratio.of(one.run(narrow), two.run(wide)).toString(),
            one.cpu(narrow),
            two.cpu(wide),
            Report.format("%.1f bytes", (double) shuffled / trial.events())));
  }
}
