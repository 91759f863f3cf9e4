package io.millrace.benchmark;

import com.google.common.base.Joiner;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/**
 * How a job runs, in Millrace and in both Flink peers.
 *
 * @param checkpoint the time between two checkpoints
 * @param flink Millrace's {@code settings.flink}
 */
record Settings(int parallelism, State state, Duration checkpoint, Map<String, Integer> flink) {
  enum State {
    MEMORY,
    DISK;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Settings usual(int parallelism) {
    return new Settings(parallelism, State.MEMORY, Duration.ofSeconds(10), Map.of());
  }

  Settings with(State other) {
    return new Settings(parallelism, other, checkpoint, flink);
  }

  /** As a line of an application. */
  String yaml() {
    return "settings: {parallelism: %d, checkpoint: %s, state: %s, flink: {%s}}"
        .formatted(
            parallelism,
            checkpoint,
            state,
            Joiner.on(", ").withKeyValueSeparator(": ").join(flink));
  }
}
