package io.millrace.benchmark.workload;

import static io.millrace.benchmark.workload.Step.Change.EVENTS;
import static io.millrace.benchmark.workload.Step.Change.HOT_KEY;
import static io.millrace.benchmark.workload.Step.Change.KEYS;
import static io.millrace.benchmark.workload.Step.Change.LENGTH;

import io.millrace.benchmark.bids.Bids;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A stateful step, whose time for an event should be the same in each of its forms.
 *
 * @param changes those that it can be given without asking for more work for an event
 */
public record Step(String name, Family family, Set<Change> changes, Function<Form, Query> query)
    implements Measurement {
  private static final Set<Change> ANY = Set.of(Change.values());

  public static final List<Step> ALL =
      List.of(
          new Step("sliding", Family.WINDOWS, ANY, StepQueries::sliding),
          new Step("tumbling", Family.WINDOWS, ANY, StepQueries::tumbling),
          new Step("hopping", Family.WINDOWS, ANY, StepQueries::hopping),
          new Step("session", Family.WINDOWS, ANY, StepQueries::session),
          new Step("unique", Family.WINDOWS, ANY, StepQueries::unique),
          new Step("rank", Family.WINDOWS, ANY, StepQueries::rank),
          new Step(
              "joinById",
              Family.JOINS,
              Set.of(EVENTS, LENGTH),
              form -> ExtremeQueries.paidWithin(form.bids(), form.length())),
          new Step("joinByKey", Family.JOINS, Set.of(KEYS, HOT_KEY), StepQueries::joinByKey),
          new Step(
              "table",
              Family.JOINS,
              Set.of(EVENTS, KEYS, HOT_KEY),
              form -> EnrichmentQuery.changing(form.bids())),
          new Step("aggregation", Family.JOINS, ANY, StepQueries::aggregation),
          new Step("pattern", Family.PATTERNS, ANY, StepQueries::pattern),
          new Step("fold", Family.FUNCTIONS, Set.of(EVENTS, KEYS, HOT_KEY), StepQueries::fold));

  public enum Change {
    EVENTS("10× events"),
    KEYS("10× keys"),
    LENGTH("10× length"),
    HOT_KEY("hot key");

    private final String label;

    Change(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  /**
   * The sizes that a step is run at. Its key is the auction.
   *
   * @param seconds the length of its window, or of whatever else limits how long it holds an event
   */
  public record Form(long events, Bids bids, int seconds) {
    public static Form base(long events) {
      return new Form(events, Bids.withKeys(10_000), 20);
    }

    /** The form after a change, or with {@code EVENTS}, the one before it. */
    public Form otherBy(Change change) {
      return switch (change) {
        case EVENTS -> new Form(events / 10, bids, seconds);
        case KEYS -> new Form(events, Bids.withKeys(10 * bids.auctions()), seconds);
        case LENGTH -> new Form(events, bids, 10 * seconds);
        case HOT_KEY -> new Form(events, bids.withHotAuction(), seconds);
      };
    }

    String length() {
      return seconds + "s";
    }
  }

  public Workload workload(Form form) {
    return Workload.of(family, query.apply(form));
  }
}
