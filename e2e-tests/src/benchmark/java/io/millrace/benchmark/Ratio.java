package io.millrace.benchmark;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * How many times as long one run took as another, for each event.
 *
 * @param net the same with each run's start-up taken off; empty if that leaves next to nothing
 * @param atLeast whether the slower run was ended before it finished
 */
record Ratio(double whole, OptionalDouble net, boolean atLeast) {
  /** Start-up varies by about this much, so a shorter remainder is noise. */
  private static final double LEAST_NET_SECONDS = 0.2;

  /** An engine's time in a trial, and on next to no input. */
  record Run(Timing timing, long events, double startUp) {
    static Run of(Engine engine, Trial.Result result, Trial.Result startUp) {
      return new Run(result.of(engine), result.trial().events(), startUp.of(engine).seconds());
    }

    double netSeconds() {
      return timing.seconds() - startUp;
    }
  }

  static Ratio of(Run run, Run base) {
    double scale = (double) base.events() / run.events();
    return new Ratio(
        scale * run.timing().seconds() / base.timing().seconds(),
        Math.min(run.netSeconds(), base.netSeconds()) < LEAST_NET_SECONDS
            ? OptionalDouble.empty()
            : OptionalDouble.of(scale * run.netSeconds() / base.netSeconds()),
        run.timing().ended());
  }

  static Ratio geometricMean(List<Ratio> ratios) {
    return new Ratio(
        geometricMean(ratios.stream().mapToDouble(Ratio::whole)),
        ratios.stream().allMatch(ratio -> ratio.net.isPresent())
            ? OptionalDouble.of(
                geometricMean(ratios.stream().flatMapToDouble(ratio -> ratio.net.stream())))
            : OptionalDouble.empty(),
        ratios.stream().anyMatch(Ratio::atLeast));
  }

  private static double geometricMean(DoubleStream values) {
    return Math.exp(values.map(Math::log).average().orElseThrow());
  }

  /** The ratio without start-up alone. */
  String netText() {
    return net.isPresent() ? Report.format("%.2f×", net.getAsDouble()) : "too short";
  }

  @Override
  public String toString() {
    return Report.format("%s%.2f×", atLeast ? "> " : "", whole)
        + (net.isPresent() ? Report.format(" (%.2f×)", net.getAsDouble()) : "");
  }
}
