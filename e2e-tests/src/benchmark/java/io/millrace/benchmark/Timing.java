package io.millrace.benchmark;

import com.google.common.math.Quantiles;
import java.util.List;

/**
 * How long an engine took.
 *
 * @param cpuSeconds of all its process's threads
 * @param ended whether it was ended at the limit, so that it would have taken longer
 */
record Timing(double seconds, double cpuSeconds, boolean ended) {
  /** That of some runs, unless one was ended: then it is that one. */
  static Timing median(List<Timing> runs) {
    return runs.stream()
        .filter(Timing::ended)
        .findFirst()
        .orElseGet(
            () ->
                new Timing(
                    Quantiles.median().compute(runs.stream().map(Timing::seconds).toList()),
                    Quantiles.median().compute(runs.stream().map(Timing::cpuSeconds).toList()),
                    false));
  }
}
