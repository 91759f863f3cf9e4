package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.BidField;
import io.millrace.benchmark.bids.Reserves;
import java.util.List;
import java.util.Set;

/** A query for each stateful step. Each writes few of its rows, so that the step sets the pace. */
final class StepQueries {
  private static final Set<BidField> FIELDS = Set.of(BidField.AUCTION, BidField.PRICE);

  private StepQueries() {}

  static Query sliding(Step.Form form) {
    return totals(form, "{type: slidingTime, size: $length}");
  }

  static Query tumbling(Step.Form form) {
    return totals(form, "{type: tumblingTime, size: $length}");
  }

  /** The hop stays, so a longer window has more panes. */
  static Query hopping(Step.Form form) {
    return totals(form, "{type: hopping, size: $length, every: 10s}");
  }

  static Query session(Step.Form form) {
    return totals(form, "{type: session, gap: $length}");
  }

  private static Query totals(Step.Form form, String window) {
    return onBids(
        form,
        """
        totals:
          type: processor
          input: bids
          partitionBy: [auction]
          window: %s
          outputs:
            - to: out
              select: {auction: auction, total: sum(price), highest: max(price)}
              having: mod(total, 100) = 0
        """
            .formatted(window));
  }

  static Query unique(Step.Form form) {
    return onBids(
        form,
        """
        replaced:
          type: processor
          input: bids
          window: {type: unique, by: [auction], retain: $length}
          events: expired
          outputs:
            - {to: out, having: price >= 9900}
        """);
  }

  static Query rank(Step.Form form) {
    return onBids(
        form,
        """
        topThree:
          type: processor
          input: bids
          partitionBy: [auction]
          window: {type: tumblingTime, size: $length}
          outputs:
            - to: ranked
              select: {auction: auction, price: price, place: row_number()}
              orderBy: [price desc]
              limit: 3
        ranked: {type: stream}
        report: {type: processor, input: ranked, filter: price >= 9900, outputs: [{to: out}]}
        """);
  }

  /**
   * The recent bids above a new reserve. Reserves change evenly over the auctions, so the pairs to
   * check are as many with a hot key. With more keys they are fewer.
   */
  static Query joinByKey(Step.Form form) {
    return withReserves(
        form,
        """
        aboveReserve:
          type: join
          left: {input: bids, as: b, window: {type: slidingTime, size: $length}}
          right: {input: reserves, as: r}
          condition: b.auction = r.auction and b.price > r.price
        margins:
          type: processor
          input: aboveReserve
          outputs:
            - {to: out, select: {ts: r.ts, margin: b.price - r.price}}
        """);
  }

  /** A new reserve reads its auction's last five seconds, however many are retained. */
  static Query aggregation(Step.Form form) {
    return withReserves(
        form,
        """
        takings:
          type: aggregation
          input: bids
          groupBy: [auction]
          select: {auction: auction, total: sum(price)}
          per: [second, minute]
          retain: $length
        recent:
          type: join
          left: {input: reserves, as: r}
          right: {input: takings, as: t, per: second, from: r.ts - 5000, until: r.ts}
          condition: r.auction = t.auction and t.total > r.price
        report:
          type: processor
          input: recent
          outputs:
            - {to: out, select: [r.ts, t.total]}
        """);
  }

  static Query pattern(Step.Form form) {
    return onBids(
        form,
        """
        rises:
          type: pattern
          partitionBy: [auction]
          within: $length
          steps:
            - {as: a, input: bids, where: price < 5000}
            - {as: b, input: bids, where: price > a.price + 4000}
        report:
          type: processor
          input: rises
          outputs:
            - to: out
              select: {auction: a.auction, rise: b.price - a.price}
              having: rise > 9000
        """);
  }

  static Query fold(Step.Form form) {
    return onBids(
        form,
        """
        soFar:
          type: accumulate
          input: bids
          partitionBy: [auction]
          state:
            total: {type: long, initial: 0, update: acc.total + price}
        report: {type: processor, input: soFar, filter: "mod(total, 100) = 0", outputs: [{to: out}]}
        """);
  }

  private static Query onBids(Step.Form form, String nodes) {
    return new SoloQuery(List.of(form.bids()), FIELDS, nodes.replace("$length", form.length()));
  }

  private static Query withReserves(Step.Form form, String nodes) {
    return new SoloQuery(
        List.of(new Reserves(form.bids(), true), form.bids()),
        FIELDS,
        nodes.replace("$length", form.length()));
  }
}
