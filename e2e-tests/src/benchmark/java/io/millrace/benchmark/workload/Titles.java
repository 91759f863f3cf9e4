package io.millrace.benchmark.workload;

import java.util.HexFormat;
import java.util.SplittableRandom;

/** The texts that make a check's events heavy. */
final class Titles {
  /** With ten million bids, the titles of so many events are just over five times the heap. */
  static final double EVENTS_A_BID = 0.135;

  private static final int LENGTH = 512;

  private Titles() {}

  static String of(long id) {
    return of(id, LENGTH);
  }

  /** No two are alike. */
  static String of(long id, int length) {
    byte[] bytes = new byte[length / 2];
    new SplittableRandom(id).nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
