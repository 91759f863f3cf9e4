package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.BidField;
import io.millrace.benchmark.bids.Feed;
import java.util.List;
import java.util.Set;

/** Folds one window that holds the whole input, of ten times as many events as there are bids. */
final class LongReduceCheck {
  private LongReduceCheck() {}

  static Check check() {
    return new Check("longReduce", Family.FUNCTIONS, false, 10, query(), expected());
  }

  /** The checksum depends on the order of the events, so no part can be folded ahead. */
  private static Query query() {
    Feed ticks =
        new PlainFeed(
            "ticks",
            Set.of(BidField.TS, BidField.PRICE),
            true,
            events -> (id, time, out) -> out.put("price", price(id)).put("ts", time).end());
    return new SoloQuery(
        List.of(ticks),
        Set.of(BidField.PRICE),
        """
        everything:
          type: reduce
          input: ticks
          window: {type: tumblingTime, size: 3650d}
          state:
            seen: {type: long, initial: 0, update: acc.seen + 1}
            checksum: {type: long, initial: 0, update: "mod(acc.checksum * 31 + price, 1000003)"}
        report: {type: processor, input: everything, outputs: [{to: out}]}
        """);
  }

  private static Feed expected() {
    return new PlainFeed(
        "folded",
        Set.of(),
        false,
        events ->
            (id, time, out) -> {
              if (id == 0) {
                out.put("seen", (long) events).put("checksum", checksum(events)).end();
              }
            });
  }

  private static long checksum(long events) {
    long checksum = 0;
    for (long id = 0; id < events; id++) {
      checksum = (checksum * 31 + price(id)) % 1_000_003;
    }
    return checksum;
  }

  private static long price(long id) {
    return id % 997;
  }
}
