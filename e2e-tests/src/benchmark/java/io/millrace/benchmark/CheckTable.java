package io.millrace.benchmark;

import io.millrace.benchmark.FlinkLog.Checkpoint;
import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.workload.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Millrace in a small heap: it must give the right rows, and complete checkpoints on the way. */
final class CheckTable implements Table<Check> {
  /** Short, so that a run of some seconds has several. */
  private static final Duration INTERVAL = Duration.ofSeconds(2);

  private static final Duration LONGEST_WITH_NO_CHECKPOINT = INTERVAL.multipliedBy(5);

  @Override
  public String name() {
    return "checks";
  }

  @Override
  public List<Check> lines() {
    return Check.ALL;
  }

  @Override
  public void print(List<Check> checks, Session session) throws IOException, InterruptedException {
    System.out.println(
        Report.header(
            List.of(
                "Check",
                "Events",
                "Input",
                "Heap",
                "State",
                "Rows out",
                "Time",
                "Checkpoints",
                "Longest",
                "Largest")));
    for (Check check : checks) {
      session.print(check.name(), () -> row(check, session));
    }
  }

  private static String row(Check check, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    long length = check.length(session.bids());
    Settings.State state = check.onDisk() ? Settings.State.DISK : Settings.State.MEMORY;
    Setup setup =
        session
            .setup()
            .with(new Settings(session.setup().settings().parallelism(), state, INTERVAL))
            .withHeap(Check.HEAP_MEGABYTES);
    Trial trial = session.trial(check.name(), check.workload(), length);
    Trial.Result result = trial.run(Repeats.ONCE, setup);
    Path expected = session.inputs().of(check.expected(), length).path();
    if (!result.digests().equals(List.of(RowDigest.of(List.of(expected), List.of())))) {
      throw new BenchmarkFailure(
          "%s did not give the rows of %s".formatted(check.name(), expected));
    }
    Timing timing = result.of(Engine.MILLRACE);
    List<Checkpoint> checkpoints = trial.log().checkpoints();
    if (!keepCompleting(checkpoints, timing)) {
      throw new BenchmarkFailure(
          "%s went for more than %d s without a checkpoint"
              .formatted(check.name(), LONGEST_WITH_NO_CHECKPOINT.toSeconds()));
    }
    long bytes = 0;
    for (FeedFile input : trial.inputs()) {
      bytes += Files.size(input.path());
    }
    long longest = checkpoints.stream().mapToLong(one -> one.duration().toMillis()).max().orElse(0);
    return Report.line(
        List.of(
            check.name(),
            Report.count(trial.events()),
            Report.megabytes(bytes),
            Check.HEAP_MEGABYTES + " MB",
            state.toString(),
            Report.count(result.rows()),
            Report.seconds(timing),
            Report.count(checkpoints.size()),
            Report.format("%.2f s", longest / 1e3),
            Report.megabytes(Checkpoint.largest(checkpoints))));
  }

  /** A job ends with a checkpoint, so its start is about its time before the last one. */
  private static boolean keepCompleting(List<Checkpoint> checkpoints, Timing timing) {
    if (checkpoints.isEmpty()) {
      return false;
    }
    Instant end = checkpoints.get(checkpoints.size() - 1).completed();
    Instant previous = end.minusMillis(Math.round(timing.seconds() * 1e3));
    for (Checkpoint checkpoint : checkpoints) {
      if (previous.plus(LONGEST_WITH_NO_CHECKPOINT).isBefore(checkpoint.completed())) {
        return false;
      }
      previous = checkpoint.completed();
    }
    return true;
  }
}
