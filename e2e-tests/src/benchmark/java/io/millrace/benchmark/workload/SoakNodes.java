package io.millrace.benchmark.workload;

/** A live job in which each key comes four times and never again, and every step forgets it. */
public final class SoakNodes {
  public static final String YAML =
      """
      generated:
        type: source
        connector: generator
        options: {rate: 5000}
        attributes: {id: long, price: long, ts: timestamp}
        time: {attribute: ts, tolerance: 1s}
      bids: {type: map, input: generated, set: {lot: "id - mod(id, 4)"}}
      sliding:
        type: processor
        input: bids
        partitionBy: [lot]
        window: {type: slidingTime, size: 20s}
        outputs:
          - {to: out, select: {lot: lot, figure: sum(price)}}
      sessions:
        type: processor
        input: bids
        partitionBy: [lot]
        window: {type: session, gap: 20s}
        outputs:
          - {to: out, select: {lot: lot, figure: count(*)}}
      pairs:
        type: join
        left: {input: bids, as: a, filter: price < 50, window: {type: slidingTime, size: 20s}}
        right: {input: bids, as: b, filter: price >= 50, window: {type: slidingTime, size: 20s}}
        condition: a.lot = b.lot
      spreads:
        type: processor
        input: pairs
        outputs:
          - {to: out, select: {lot: a.lot, figure: b.price - a.price}}
      latest:
        type: table
        input: bids
        attributes: {lot: long, price: long}
        primaryKey: [lot]
        retain: 20s
      previous:
        type: join
        left: {input: bids, as: b}
        right: {input: latest, as: l}
        condition: b.lot = l.lot
      changes:
        type: processor
        input: previous
        outputs:
          - {to: out, select: {lot: b.lot, figure: b.price - l.price}}
      rises:
        type: pattern
        partitionBy: [lot]
        within: 20s
        steps:
          - {as: a, input: bids}
          - {as: b, input: bids, where: price > a.price + 50}
      risen:
        type: processor
        input: rises
        outputs:
          - {to: out, select: {lot: a.lot, figure: b.price - a.price}}
      throttled:
        type: processor
        input: bids
        outputs:
          - to: out
            select: {lot: lot, figure: price}
            groupBy: [lot]
            rateLimit: {type: time, every: 10s, emit: last}
      takings:
        type: aggregation
        input: bids
        groupBy: [lot]
        select: {lot: lot, total: sum(price)}
        per: [second]
        retain: 20s
      history:
        type: join
        left: {input: bids, as: b}
        right: {input: takings, as: t, per: second, from: b.ts - interval '5' second, until: b.ts}
        condition: b.lot = t.lot
      taken:
        type: processor
        input: history
        outputs:
          - {to: out, select: {lot: b.lot, figure: t.total}}
      out: {type: sink, connector: discard}
      """;

  private SoakNodes() {}
}
