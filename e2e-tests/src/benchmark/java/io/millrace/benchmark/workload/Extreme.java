package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.Bids;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * Millrace on a light and a far heavier form of one job, which should cost the same for each event.
 */
public record Extreme(String name, Family family, Agreement agreement, Form light, Form heavy)
    implements Measurement {
  private static final int THOUSAND = 1_000;
  private static final int MILLION = 1_000_000;

  public static final List<Extreme> ALL =
      List.of(
          sized(
              "slidingCount",
              Family.WINDOWS,
              Agreement.AS_MANY_ROWS,
              10,
              MILLION,
              "held",
              ExtremeQueries::countWindow),
          sized(
              "slidingTime",
              Family.WINDOWS,
              Agreement.AS_MANY_ROWS,
              10,
              MILLION,
              "held",
              ExtremeQueries::timeWindow),
          sized(
              "joinWindow",
              Family.JOINS,
              Agreement.SAME_ROWS,
              THOUSAND,
              MILLION,
              "held",
              ExtremeQueries::joinWindow),
          sized(
              "joinTable",
              Family.JOINS,
              Agreement.NONE,
              THOUSAND,
              MILLION,
              "rows",
              rows -> EnrichmentQuery.loaded(Bids.withKeys(rows))),
          sized(
              "patternKeys",
              Family.PATTERNS,
              Agreement.NONE,
              THOUSAND,
              MILLION,
              "keys",
              ExtremeQueries::patternKeys),
          sized(
              "openAttempts",
              Family.PATTERNS,
              Agreement.SAME_ROWS,
              10,
              10_000,
              "open",
              ExtremeQueries::openAttempts),
          new Extreme(
              "chain",
              Family.FUNCTIONS,
              Agreement.SAME_ROWS,
              new Form("1 node", ChainQueries.oneNode()),
              new Form("10 nodes", ChainQueries.tenNodes())));

  /** What the two forms' rows must have in common. Forms that read other inputs have nothing. */
  public enum Agreement {
    SAME_ROWS,
    AS_MANY_ROWS,
    NONE
  }

  public record Form(String label, Query query) {}

  public Workload workload(Form form) {
    return Workload.of(family, form.query());
  }

  private static Extreme sized(
      String name,
      Family family,
      Agreement agreement,
      int few,
      int many,
      String unit,
      Function<Integer, Query> query) {
    Function<Integer, Form> form =
        size -> new Form(String.format(Locale.ROOT, "%,d %s", size, unit), query.apply(size));
    return new Extreme(name, family, agreement, form.apply(few), form.apply(many));
  }
}
