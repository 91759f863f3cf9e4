package io.millrace.benchmark;

import io.millrace.benchmark.workload.MixedApplication;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How long Millrace's commands take on a small and a large application, with next to no input. */
final class StartUpTable implements Table<MixedApplication> {
  @Override
  public String name() {
    return "start-up";
  }

  @Override
  public List<MixedApplication> lines() {
    return MixedApplication.ALL;
  }

  @Override
  public void print(List<MixedApplication> applications, Session session)
      throws IOException, InterruptedException {
    System.out.println(Report.header(List.of("Start-up", "Nodes", "validate", "explain", "run")));
    for (MixedApplication application : applications) {
      session.print(application.name(), () -> row(application, session));
    }
  }

  /** The run comes first, since it writes the application and warms the page cache. */
  private static String row(MixedApplication application, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    Trial trial = session.trial(application.name(), application.workload(), Session.START_UP_BIDS);
    Timing run = trial.run(session.repeats(), session.setup()).of(Engine.MILLRACE);
    Path directory = trial.directory(Engine.MILLRACE);
    return Report.line(
        List.of(
            application.name(),
            Report.count(application.nodes()),
            Report.seconds(time("validate", directory, session)),
            Report.seconds(time("explain", directory, session)),
            Report.seconds(run)));
  }

  private static Timing time(String command, Path directory, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    Launch launch = new Launch(MillraceEngine.command(command, session.setup()), directory);
    List<Timing> runs = new ArrayList<>();
    while (!session.repeats().areEnough(runs)) {
      runs.add(launch.time(session.setup().limit()));
    }
    Timing median = Timing.median(runs);
    if (median.ended()) {
      throw new BenchmarkFailure("%s was ended at the limit in %s".formatted(command, directory));
    }
    return median;
  }
}
