package io.millrace.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.FileUtils;

/** A process that leaves its command and its output in its working directory. */
record Launch(List<String> command, Path directory) {
  /** An ended process has no CPU time to ask for, so the last so many milliseconds are missed. */
  private static final int SAMPLE_MILLIS = 20;

  static Path emptied(Path directory) throws IOException {
    FileUtils.deleteDirectory(directory.toFile());
    return Files.createDirectories(directory);
  }

  Path output() {
    return directory.resolve("output.log");
  }

  Process start() throws IOException {
    Files.write(directory.resolve("command.txt"), command);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output().toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return builder.start();
  }

  /** Runs it until it exits, or ends it at the limit. */
  Timing time(Duration limit) throws IOException, InterruptedException, BenchmarkFailure {
    long start = System.nanoTime();
    Process process = start();
    Duration cpu = Duration.ZERO;
    boolean finished = false;
    while (!finished && System.nanoTime() - start < limit.toNanos()) {
      cpu = process.info().totalCpuDuration().orElse(cpu);
      finished = process.waitFor(SAMPLE_MILLIS, TimeUnit.MILLISECONDS);
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (!finished) {
      process.destroyForcibly().waitFor();
    } else if (process.exitValue() != 0) {
      throw new BenchmarkFailure(
          "a run exited with code %d; see %s".formatted(process.exitValue(), output()));
    }
    return new Timing(seconds, cpu.toNanos() / 1e9, !finished);
  }
}
