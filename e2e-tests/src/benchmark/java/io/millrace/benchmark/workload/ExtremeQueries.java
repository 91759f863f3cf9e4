package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.BidField;
import io.millrace.benchmark.bids.Bids;
import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.bids.Payments;
import java.util.List;
import java.util.Set;

/** Queries whose state can be made very large while they give about as many rows. */
final class ExtremeQueries {
  private static final Set<BidField> PAID_FIELDS =
      Set.of(BidField.ID, BidField.BIDDER, BidField.PRICE);

  private ExtremeQueries() {}

  static Query countWindow(int held) {
    return extremes("{type: slidingCount, count: %d}".formatted(held));
  }

  static Query timeWindow(int held) {
    return extremes("{type: slidingTime, size: %s}".formatted(timeOf(held)));
  }

  /** The bid's own price decides whether there is a row, so every length gives as many. */
  private static Query extremes(String window) {
    return new SoloQuery(
        List.of(Bids.USUAL),
        Set.of(BidField.PRICE),
        """
        recentBids:
          type: processor
          input: bids
          window: %s
          outputs:
            - to: out
              select: {ts: ts, total: sum(price), lowest: min(price), highest: max(price)}
              having: price >= 9900
        """
            .formatted(window));
  }

  /** Each payment finds its one bid among all that are held. */
  static Query joinWindow(int held) {
    return paidWithin(Bids.USUAL, timeOf(held));
  }

  static Query paidWithin(Bids bids, String size) {
    return new SoloQuery(
        List.of(bids, Payments.PROMPT),
        PAID_FIELDS,
        """
        paidBids:
          type: join
          left: {input: bids, as: b, window: {type: slidingTime, size: %s}}
          right: {input: payments, as: p}
          condition: b.id = p.id
        balances:
          type: processor
          input: paidBids
          outputs:
            - to: out
              select: {id: b.id, bidder: b.bidder, owed: b.price - p.price}
        """
            .formatted(size));
  }

  /** Every bid fits a step, and attempts wait an hour, so about half of the keys have one open. */
  static Query patternKeys(int keys) {
    return new SoloQuery(
        List.of(Bids.withKeys(keys)),
        Set.of(BidField.BIDDER, BidField.PRICE),
        """
        rises:
          type: pattern
          partitionBy: [bidder]
          within: 1h
          steps:
            - {as: a, input: bids, where: price < 5000}
            - {as: b, input: bids, where: price >= 5000}
        report:
          type: processor
          input: rises
          outputs:
            - to: out
              select: {bidder: a.bidder, began: a.ts, rise: b.price - a.price}
              having: rise > 8000
        """);
  }

  /** No partition: only the equality tells attempts apart. Those of unpaid bids stay open. */
  static Query openAttempts(int open) {
    int every = Payments.PROMPT.every();
    return new SoloQuery(
        List.of(Bids.USUAL, Payments.PROMPT),
        PAID_FIELDS,
        """
        paidBids:
          type: pattern
          within: %s
          steps:
            - {as: a, input: bids}
            - {as: p, input: payments, where: id = a.id}
        balances:
          type: processor
          input: paidBids
          outputs:
            - to: out
              select: {id: a.id, bidder: a.bidder, owed: a.price - p.price}
        """
            .formatted(timeOf(open * every / (every - 1))));
  }

  /** The time in which so many bids come, on average. */
  private static String timeOf(int bids) {
    return bids / FeedFile.BIDS_A_MILLISECOND + "ms";
  }
}
