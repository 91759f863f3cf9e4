package io.millrace.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Flink's log says of a run of Millrace. */
record FlinkLog(String text) {
  /** The flag with which the log tells {@link #shuffledBytes}. */
  static final String DEBUG = "-Dmillrace.log=DEBUG";

  private static final Pattern CHECKPOINT =
      Pattern.compile(
          "(?m)^(\\S+) .*: Completed checkpoint .*\\((\\d+) bytes, checkpointDuration=(\\d+) ms");
  private static final Pattern CHANNEL =
      Pattern.compile(": Released PipelinedSubpartition#\\d+ \\[[^(]*\\((\\d+) bytes\\)");

  /**
   * A checkpoint that has completed.
   *
   * @param bytes all of its state, with the files that it shares with earlier ones
   */
  record Checkpoint(Instant completed, long bytes, Duration duration) {
    /** The bytes of the largest, or 0. */
    static long largest(List<Checkpoint> checkpoints) {
      return checkpoints.stream().mapToLong(Checkpoint::bytes).max().orElse(0);
    }
  }

  /** Reads the log of the application of this name, which runs or ran in this directory. */
  static FlinkLog of(Path directory, String application) throws IOException {
    Path logs = directory.resolve(".millrace").resolve(application).resolve("flink-logs");
    Path earlier = logs.resolve("flink.log.1");
    return new FlinkLog(
        (Files.exists(earlier) ? Files.readString(earlier) : "")
            + Files.readString(logs.resolve("flink.log")));
  }

  List<Checkpoint> checkpoints() {
    return find(CHECKPOINT)
        .map(
            line ->
                new Checkpoint(
                    Instant.parse(line.group(1)),
                    Long.parseLong(line.group(2)),
                    Duration.ofMillis(Long.parseLong(line.group(3)))))
        .toList();
  }

  /** All that the tasks of a finished job have sent each other. */
  long shuffledBytes() {
    return find(CHANNEL).mapToLong(line -> Long.parseLong(line.group(1))).sum();
  }

  private Stream<MatchResult> find(Pattern pattern) {
    return pattern.matcher(text).results();
  }
}
