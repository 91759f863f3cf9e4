package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.BidField;
import io.millrace.benchmark.bids.Bids;
import io.millrace.benchmark.bids.Feed;
import io.millrace.benchmark.bids.Payments;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Two sources, and as many branches of four kinds as it takes. Each ends in a sink of its own. */
public record MixedApplication(String name, List<Query> branches) implements Measurement {
  private static final List<Feed> FEEDS = List.of(Bids.USUAL, Payments.PROMPT);

  private static final Set<BidField> FIELDS =
      Set.of(BidField.ID, BidField.AUCTION, BidField.BIDDER, BidField.PRICE, BidField.CHANNEL);

  /** {@code #} is a branch's number. It is in the expressions too, so no two branches are alike. */
  private static final List<String> KINDS =
      List.of(
          """
          online#: {type: filter, input: bids, where: channel <> 'phone' and price > 100 + #}
          spent#:
            type: accumulate
            input: online#
            partitionBy: [bidder]
            state: {total: {type: long, initial: #, update: acc.total + price}}
            output: {channel: channel, bidder: bidder, total: acc.total}
          lastMinute#: {type: query, input: spent#, window: {type: slidingTime, size: 1m}}
          averages#:
            type: processor
            input: lastMinute#
            outputs:
              - to: high#
                select: {channel: channel, bidder: bidder, mean: avg(total)}
                groupBy: [channel]
                having: total > mean + #
          high#: {type: stream}
          throttled#:
            type: processor
            input: high#
            outputs:
              - {to: out#, groupBy: [channel], rateLimit: {type: time, every: 10s, emit: first}}
          """,
          """
          placed#:
            type: table
            input: bids
            attributes: {id: long, channel: string, price: long}
            primaryKey: [id]
            retain: 1h
          found#:
            type: join
            left: {input: payments, as: p}
            right: {input: placed#, as: b}
            condition: p.id = b.id
          settle#:
            type: processor
            input: found#
            outputs:
              - {to: settled#, select: {channel: b.channel, paid: p.price + #, ts: p.ts}}
          settled#: {type: stream}
          takings#:
            type: aggregation
            input: settled#
            groupBy: [channel]
            select: {channel: channel, total: sum(paid)}
            per: [minute, hour]
            retain: 1d
          history#:
            type: join
            left: {input: settled#, as: s}
            right: {input: takings#, as: t, per: minute, from: s.ts - 3600000, until: s.ts + 1}
            condition: s.channel = t.channel
          compare#:
            type: processor
            input: history#
            outputs:
              - {to: out#, select: [s.channel, s.paid, t.total]}
          """,
          """
          rises#:
            type: pattern
            partitionBy: [channel]
            within: 1m
            steps:
              - {as: a, input: bids, where: price < 500 + #}
              - {as: b, input: bids, where: price > 10 * a.price}
          describe#:
            type: processor
            input: rises#
            outputs:
              - {to: risen#, select: {bidder: b.bidder, rise: b.price - a.price}}
          risen#: {type: stream}
          triage#: {type: split, input: risen#, routes: {steep: rise > 3000 + #, rest: otherwise}}
          worded#: {type: map, input: triage#.steep, set: {who: upper(bidder), fee: rise * 2 + #}}
          bursts#:
            type: processor
            input: worded#
            partitionBy: [who]
            window: {type: session, gap: 30s}
            outputs:
              - {to: out#, select: {who: who, rises: count(*), fees: sum(fee)}}
          """,
          """
          paid#:
            type: join
            left: {input: bids, as: b, window: {type: slidingTime, size: 10s}}
            right: {input: payments, as: p, window: {type: slidingTime, size: 10s}}
            condition: b.id = p.id
          balance#:
            type: processor
            input: paid#
            outputs:
              - {to: owing#, select: {auction: b.auction, owed: b.price - p.price + #}}
          owing#: {type: stream}
          debts#:
            type: sql
            input: owing#
            window: {type: tumblingTime, size: 1m}
            query: select auction, sum(owed) as debt from $1 group by auction having sum(owed) > #
          worst#:
            type: processor
            input: debts#
            outputs:
              - {to: out#, orderBy: [debt desc], limit: 10}
          """);

  public static final List<MixedApplication> ALL = List.of(of("small", 30), of("large", 500));

  private static MixedApplication of(String name, int leastNodes) {
    List<Query> branches = new ArrayList<>();
    while (nodes(branches) < leastNodes) {
      String number = Integer.toString(branches.size());
      String nodes = KINDS.get(branches.size() % KINDS.size()).replace("#", number);
      branches.add(new SoloQuery("out" + number, Query.Transport.FILES, FEEDS, FIELDS, nodes));
    }
    return new MixedApplication(name, List.copyOf(branches));
  }

  private static long nodes(List<Query> branches) {
    return FEEDS.size()
        + branches.size()
        + branches.stream()
            .flatMap(branch -> branch.millrace().lines())
            .filter(line -> !line.startsWith(" "))
            .count();
  }

  public long nodes() {
    return nodes(branches);
  }

  @Override
  public Family family() {
    return Family.MIXED;
  }

  public Workload workload() {
    return new Workload(name, family(), branches, Shares.WHOLE);
  }
}
