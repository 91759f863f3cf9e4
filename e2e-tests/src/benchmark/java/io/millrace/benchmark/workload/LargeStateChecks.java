package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.BidField;
import io.millrace.benchmark.bids.Feed;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** Steps that hold a catalogue of five times the heap, on disk, and give some of it back. */
final class LargeStateChecks {
  private static final int ROWS_A_LOOKUP = 100;
  private static final int WINDOWS = 1_000;
  private static final Set<BidField> FIELDS = Set.of(BidField.TS, BidField.ID, BidField.TITLE);

  /** They are dated after the whole catalogue. */
  private static final Feed LOOKUPS =
      new PlainFeed(
          "lookups",
          Set.of(BidField.TS, BidField.ID),
          true,
          rows ->
              (id, time, out) -> {
                if (isLookedUp(id)) {
                  out.put("id", id).put("ts", time + rows).end();
                }
              });

  private LargeStateChecks() {}

  static Check table() {
    return check(
        "largeTable",
        Family.JOINS,
        List.of(catalogue(false), LOOKUPS),
        """
        titles:
          type: table
          attributes: {id: long, title: string}
          primaryKey: [id]
          load: catalogue
        found:
          type: join
          left: {input: lookups, as: l}
          right: {input: titles, as: t}
          condition: l.id = t.id
        report:
          type: processor
          input: found
          outputs:
            - to: out
              select: {id: l.id, title: t.title}
        """,
        (id, rows) -> isLookedUp(id));
  }

  /** Which events give a row depends on how many come after them, so all must be held. */
  static Check window() {
    return check(
        "largeWindow",
        Family.WINDOWS,
        List.of(catalogue(true)),
        """
        lastDay:
          type: processor
          input: catalogue
          partitionBy: ["mod(id, %d)"]
          window: {type: slidingTime, size: 1d}
          events: expired
          outputs:
            - to: out
              select: [id, title]
              having: mod(count(*), %d) = 0
        """
            .formatted(WINDOWS, ROWS_A_LOOKUP),
        (id, rows) -> (rows - 1 - id) / WINDOWS % ROWS_A_LOOKUP == 0);
  }

  static Check pattern() {
    return check(
        "largePattern",
        Family.PATTERNS,
        List.of(catalogue(true), LOOKUPS),
        """
        found:
          type: pattern
          partitionBy: [id]
          within: 1d
          steps:
            - {as: t, input: catalogue}
            - {as: l, input: lookups}
        report:
          type: processor
          input: found
          outputs:
            - to: out
              select: {id: l.id, title: t.title}
        """,
        (id, rows) -> isLookedUp(id));
  }

  /** {@code isGiven} takes an id, and the catalogue's length. */
  private static Check check(
      String name, Family family, List<Feed> feeds, String nodes, BiPredicate<Long, Long> isGiven) {
    Feed expected =
        new PlainFeed(
            "found",
            Set.of(),
            false,
            rows ->
                (id, time, out) -> {
                  if (isGiven.test(id, rows)) {
                    out.put("id", id).put("title", Titles.of(id)).end();
                  }
                });
    return new Check(
        name, family, true, Titles.EVENTS_A_BID, new SoloQuery(feeds, FIELDS, nodes), expected);
  }

  private static boolean isLookedUp(long id) {
    return id % ROWS_A_LOOKUP == 0;
  }

  private static Feed catalogue(boolean timed) {
    return new PlainFeed(
        "catalogue",
        FIELDS,
        timed,
        rows ->
            (id, time, out) -> out.put("id", id).put("title", Titles.of(id)).put("ts", time).end());
  }
}
