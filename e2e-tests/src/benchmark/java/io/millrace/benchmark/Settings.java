package io.millrace.benchmark;

import java.time.Duration;
import java.util.Locale;

/**
 * How a job runs, in Millrace and in both Flink peers.
 *
 * @param checkpoint the time between two checkpoints
 */
record Settings(int parallelism, State state, Duration checkpoint) {
  enum State {
    MEMORY,
    DISK;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Settings usual(int parallelism) {
    return new Settings(parallelism, State.MEMORY, Duration.ofSeconds(10));
  }

  Settings with(State other) {
    return new Settings(parallelism, other, checkpoint);
  }

  /** As a line of an application. */
  String yaml() {
    return "settings: {parallelism: %d, checkpoint: %s, state: %s}"
        .formatted(parallelism, checkpoint, state);
  }
}
