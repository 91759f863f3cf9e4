package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.BidField;
import io.millrace.benchmark.bids.Feed;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Folds a shuffled file of five times the heap into a checksum that depends on the order. */
final class UnsortedCheck {
  private static final int EVENTS_A_ROW = 100;
  private static final int MODULUS = 1_000_003;

  /** An event's time is its id, and a line's id is its number times a large prime. */
  private record Shuffled(String name, Set<BidField> fields) implements Feed {
    @Override
    public boolean inOrder() {
      return false;
    }

    @Override
    public Generator generator(long events, SplittableRandom random) {
      return (line, time, out) -> {
        long id = line * 2_654_435_761L % events;
        out.put("id", id).put("title", Titles.of(id)).put("ts", id).end();
      };
    }
  }

  private UnsortedCheck() {}

  /** The fold chooses the rows, so every title must pass through the sort. */
  static Check check() {
    Set<BidField> fields = Set.of(BidField.TS, BidField.ID, BidField.TITLE);
    Query query =
        new SoloQuery(
            List.of(new Shuffled("shuffled", fields)),
            fields,
            """
            soFar:
              type: accumulate
              input: shuffled
              state:
                seen: {type: long, initial: 0, update: acc.seen + 1}
                checksum: {type: long, initial: 0, update: "mod(acc.checksum * 31 + id, %d)"}
              output: {title: title, seen: acc.seen, checksum: acc.checksum}
            report:
              type: processor
              input: soFar
              filter: mod(seen, %d) = 0
              outputs:
                - to: out
                  select: [title, checksum]
            """
                .formatted(MODULUS, EVENTS_A_ROW));
    Feed expected = new PlainFeed("folded", Set.of(), false, events -> fold());
    return new Check("unsorted", Family.CONNECTORS, false, Titles.EVENTS_A_BID, query, expected);
  }

  private static Feed.Generator fold() {
    long[] checksum = {0};
    return (id, time, out) -> {
      checksum[0] = (checksum[0] * 31 + id) % MODULUS;
      if ((id + 1) % EVENTS_A_ROW == 0) {
        out.put("title", Titles.of(id)).put("checksum", checksum[0]).end();
      }
    };
  }
}
