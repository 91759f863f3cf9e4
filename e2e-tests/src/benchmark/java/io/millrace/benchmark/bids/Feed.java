package io.millrace.benchmark.bids;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * A generated input. Feeds follow one clock, that of the bids, so they are in time order and span
 * the same time, unless they say otherwise. Equal feeds share a file.
 */
public interface Feed {
  /** What queries call it. */
  String name();

  /** The fields that a query may read. */
  Set<BidField> fields();

  /** If not, Millrace is told of no time, and all lines are dated before the first bid. */
  default boolean timed() {
    return true;
  }

  /** If not, Millrace is told of no tolerance, and must sort it. */
  default boolean inOrder() {
    return true;
  }

  /** Every column of its file with its SQL type, if that is CSV and not JSON Lines. */
  default List<String> csvColumns() {
    return List.of();
  }

  /** Starts to generate the lines that go with so many bids. */
  Generator generator(long bids, SplittableRandom random);

  interface Generator {
    /** Writes the lines, if any, that come with one bid. Bids are numbered from 0. */
    void atBid(long id, long time, Lines out) throws IOException;
  }
}
