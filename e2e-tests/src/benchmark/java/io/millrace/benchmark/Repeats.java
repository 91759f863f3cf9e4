package io.millrace.benchmark;

import java.util.List;

/**
 * How often an engine runs a workload. A long run varies little, so a slow engine is timed once.
 *
 * @param patience the seconds of earlier runs after which no other starts
 */
record Repeats(int most, int patience) {
  static final Repeats ONCE = new Repeats(1, 1);

  boolean areEnough(List<Timing> runs) {
    return runs.size() >= most
        || runs.stream().anyMatch(Timing::ended)
        || runs.stream().mapToDouble(Timing::seconds).sum() >= patience;
  }
}
