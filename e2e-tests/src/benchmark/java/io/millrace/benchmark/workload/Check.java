package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.Feed;
import java.util.List;

/**
 * A job over more than fits the heap, whose rows are known beforehand.
 *
 * @param eventsABid the length of its feeds, for each bid that other measurements have
 * @param expected the rows that the query must give
 */
public record Check(
    String name, Family family, boolean onDisk, double eventsABid, Query query, Feed expected)
    implements Measurement {
  public static final int HEAP_MEGABYTES = 128;

  public static final List<Check> ALL =
      List.of(
          LargeStateChecks.table(),
          LargeStateChecks.window(),
          LargeStateChecks.pattern(),
          UnsortedCheck.check(),
          SlowSinkCheck.check(),
          LongReduceCheck.check());

  public long length(long bids) {
    return Math.round(eventsABid * bids);
  }

  public Workload workload() {
    return Workload.of(family, query);
  }
}
