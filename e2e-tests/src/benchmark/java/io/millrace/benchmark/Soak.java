package io.millrace.benchmark;

import io.millrace.benchmark.FlinkLog.Checkpoint;
import io.millrace.benchmark.workload.Family;
import io.millrace.benchmark.workload.Measurement;
import io.millrace.benchmark.workload.SoakNodes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A live job with ever-new keys, once for each state backend at one time. State must level off. */
record Soak(Duration length) implements Table<Soak>, Measurement {
  private static final int HEAP_MEGABYTES = 512;
  private static final int QUARTERS = 4;

  /** From the second quarter to the last. State that kept every key would double. */
  private static final double MOST_GROWTH = 1.25;

  @Override
  public String name() {
    return "soak";
  }

  @Override
  public Family family() {
    return Family.MIXED;
  }

  @Override
  public List<Soak> lines() {
    return List.of(this);
  }

  @Override
  public void print(List<Soak> chosen, Session session) throws IOException, InterruptedException {
    System.out.println(
        Report.header(
            List.of("Soak", "Minute", "Checkpoints", "Largest of the quarter", "Process memory")));
    try (Job memory = new Job(Settings.State.MEMORY, session);
        Job disk = new Job(Settings.State.DISK, session)) {
      List<Job> jobs = List.of(memory, disk);
      for (int quarter = 1; quarter <= QUARTERS; quarter++) {
        Thread.sleep(length.dividedBy(QUARTERS).toMillis());
        double minute = (double) length.toMinutes() * quarter / QUARTERS;
        for (Job job : jobs) {
          session.print(job.state.toString(), () -> job.endQuarter(minute));
        }
      }
      for (Job job : jobs) {
        session.print(job.state + ", growth", job::growth);
      }
    }
  }

  private final class Job implements AutoCloseable {
    private final Settings.State state;
    private final Launch launch;
    private final Process process;

    /** The size of each quarter's largest checkpoint. */
    private final List<Long> largest = new ArrayList<>();

    private int completed;

    Job(Settings.State state, Session session) throws IOException {
      Path directory = Launch.emptied(session.runs(name() + " " + state));
      Files.writeString(
          directory.resolve("app.yaml"),
          MillraceEngine.head(name(), session.setup().settings().with(state))
              + SoakNodes.YAML.indent(2));
      this.state = state;
      this.launch =
          new Launch(
              MillraceEngine.command("run", session.setup().withHeap(HEAP_MEGABYTES)), directory);
      this.process = launch.start();
    }

    String endQuarter(double minute) throws IOException, BenchmarkFailure {
      if (!process.isAlive()) {
        throw new BenchmarkFailure("the job has ended; see " + launch.output());
      }
      List<Checkpoint> checkpoints = FlinkLog.of(launch.directory(), name()).checkpoints();
      if (checkpoints.size() <= completed) {
        throw new BenchmarkFailure("a quarter passed with no checkpoint in " + launch.directory());
      }
      List<Checkpoint> quarter = checkpoints.subList(completed, checkpoints.size());
      if (quarter.size() > 1
          && quarter.stream().mapToLong(Checkpoint::bytes).distinct().count() == 1) {
        throw new BenchmarkFailure("state stood still for a quarter in " + launch.directory());
      }
      long bytes = Checkpoint.largest(quarter);
      largest.add(bytes);
      completed = checkpoints.size();
      return Report.line(
          List.of(
              state.toString(),
              Report.format("%.1f", minute),
              Report.count(completed),
              Report.megabytes(bytes),
              Report.megabytes(residentBytes())));
    }

    String growth() throws BenchmarkFailure {
      if (largest.size() < QUARTERS) {
        throw new BenchmarkFailure(
            "with state: %s, not every quarter was measured".formatted(state));
      }
      double growth = (double) largest.get(QUARTERS - 1) / largest.get(1);
      if (growth > MOST_GROWTH) {
        throw new BenchmarkFailure(
            "with state: %s, checkpoints did not level off: %s bytes".formatted(state, largest));
      }
      return Report.line(
          List.of(state + ", growth", "", "", Report.format("**%.2f×**", growth), ""));
    }

    private long residentBytes() throws IOException {
      Process ps =
          new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(process.pid())).start();
      String kilobytes = new String(ps.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      return Long.parseLong(kilobytes.strip()) << 10;
    }

    @Override
    public void close() {
      process.destroyForcibly().onExit().join();
    }
  }
}
