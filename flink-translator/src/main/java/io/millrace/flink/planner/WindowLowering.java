package io.millrace.flink.planner;

import io.millrace.flink.plan.Action;
import io.millrace.flink.plan.AggregateStep;
import io.millrace.flink.plan.Aggregation;
import io.millrace.flink.plan.Emission;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.Grid;
import io.millrace.flink.plan.HiddenNames;
import io.millrace.flink.plan.Keys;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.Step;
import io.millrace.spec.expression.AggregateFunction;
import io.millrace.spec.expression.Column;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.expression.Expressions;
import io.millrace.spec.graph.Events;
import io.millrace.spec.graph.Output;
import io.millrace.spec.graph.SortKey;
import io.millrace.spec.graph.Window;
import io.millrace.spec.type.Attribute;
import io.millrace.spec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the window and the aggregates of one output into steps. What they give is ready for {@code
 * select}.
 */
final class WindowLowering {
  private static final Expr.Aggregate LATEST =
      new Expr.Aggregate(
          AggregateFunction.MAX,
          false,
          List.of(Expr.Context.EVENT_TIME),
          null,
          Type.Scalar.TIMESTAMP);

  /** Whether a change brings a row. No expression of the spec is spelled like it. */
  private static final Expr CURRENT = Expressions.not(Expr.Ref.to(Fact.EXPIRED.attribute()));

  private final Site site;
  private final Windowed input;
  private final boolean perGroup;

  /** Whether a group may close after the input has ended, and so needs its events to date it. */
  private final boolean mayOutlastInput;

  private final List<Expr.Aggregate> aggregates;

  WindowLowering(Site site, Windowed input) {
    Output output = site.output();
    this.site = site;
    this.input = input;
    this.perGroup = output.mode() == Output.Mode.PER_GROUP;
    this.mayOutlastInput = perGroup && input.flow().lineage().flushes() > 0;
    this.aggregates =
        Stream.of(
                output.select().stream().map(Column::value),
                Stream.ofNullable(output.having()),
                site.orderBy().stream().map(SortKey::value),
                mayOutlastInput ? Stream.<Expr>of(LATEST) : Stream.<Expr>empty())
            .flatMap(some -> some.flatMap(Expr::walk))
            .filter(Expr.Aggregate.class::isInstance)
            .map(Expr.Aggregate.class::cast)
            .distinct()
            .toList();
  }

  Flow apply(Events events) {
    Flow flow =
        input.window() instanceof Window.Changes
            ? changes(events)
            : steps(events, Rules.of(input.window(), site.zone()));
    return mayOutlastInput ? flow.with(Fact.OWN_TIME, flow.bind(LATEST)) : flow;
  }

  /** Changes say themselves what leaves, so only aggregates and snapshots need to hold them. */
  private Flow changes(Events events) {
    Flow flow = input.flow();
    if (aggregates.isEmpty() && site.snapshots() == null) {
      Expr chosen = events == Events.CURRENT ? CURRENT : Expr.Context.IS_EXPIRED;
      return gated(gated(flow, events == Events.ALL ? null : chosen), input.gate());
    }
    Flow marked = site.derive(flow, List.of(CURRENT)).without(Fact.EXPIRED);
    return new WindowLowering(site, input.with(marked))
        .steps(events, new Rule.Changes(HiddenNames.of(CURRENT), flow.attributes()));
  }

  private Flow steps(Events events, Rule rule) {
    if (input.window() instanceof Window.Delay) {
      // An event is current when a sliding window would let it go, and then stays for good.
      Flow delayed =
          rows("delay", input.flow(), rule, Events.EXPIRED, null, input.gate())
              .without(Fact.EXPIRED);
      return aggregates.isEmpty()
          ? delayed
          : totals(delayed, Rule.InLine.FOREVER, Events.CURRENT, null);
    }
    if (input.window() == null && perGroup) {
      return totalsOfBatches(input.flow());
    }
    if (aggregates.isEmpty() && !perGroup) {
      boolean passesAll =
          rule instanceof Rule.Sliding
              && !Rules.drops(rule)
              && events == Events.CURRENT
              && site.snapshots() == null;
      return passesAll
          ? gated(input.flow(), input.gate())
          : rows("window", input.flow(), rule, events, site.snapshots(), input.gate());
    }
    if ((rule instanceof Rule.Closing || site.snapshots() != null)
        && operands().stream().flatMap(Expr::walk).anyMatch(WindowLowering::isOfBatch)) {
      // What reads the span can be worked out only once the window has given it.
      return totalsOfBatches(
          rows("window", input.flow(), rule, events, site.snapshots(), input.gate()));
    }
    return totals(input.flow(), rule, events, input.gate());
  }

  /** A row for each chosen event. */
  private Flow rows(
      String role,
      Flow events,
      Rule rule,
      Events chosen,
      @Nullable Grid snapshots,
      @Nullable Expr gate) {
    Keys keys = Keys.of(input.partitions(), List.of(), true);
    Rule spreadRule = rule;
    if (rule instanceof Rule.OnePerValue one && input.retain() == null) {
      // With no aggregates across them, each value can have a window of its own.
      keys = Keys.of(input.partitions(), one.by(), true);
      spreadRule = one.forOneValue();
    }
    Flow flow = derive(ready(events, rule, chosen, snapshots), gate, List.of(), standsAlone(rule));
    Emission emission =
        new Emission(
            false,
            carried(flow),
            List.of(),
            facts(rule, chosen, snapshots),
            chosen,
            snapshots,
            null,
            gateOf(flow));
    return site.window(role, flow, keys, spreadRule, input.retain(), emission);
  }

  /** A row with aggregates, for each chosen event or for each group. */
  private Flow totals(Flow events, Rule rule, Events chosen, @Nullable Expr gate) {
    Grid snapshots = site.snapshots();
    boolean independent = standsAlone(rule);
    // A row with aggregates is not made from a late event alone.
    Flow flow =
        derive(
            ready(events.without(Fact.LATE), rule, chosen, snapshots),
            gate,
            operands(),
            independent);
    Keys keys = Keys.of(input.partitions(), HiddenNames.of(groupBy()), independent);
    Emission emission =
        new Emission(
            perGroup,
            perGroup ? List.of() : carried(flow),
            aggregations(),
            facts(rule, chosen, snapshots),
            chosen,
            snapshots,
            null,
            gateOf(flow));
    if (rule instanceof Rule.Scheduled scheduled
        && independent
        && chosen == Events.CURRENT
        && snapshots == null) {
      Step step =
          new AggregateStep(
              site.id("aggregate"), flow.step(), site.node(), keys, scheduled.schedule(), emission);
      return site.draft().add(step, flow.columns(), flow.lineage().through(rule, emission));
    }
    return site.window("window", flow, keys, rule, input.retain(), emission);
  }

  /**
   * A row for each group of the batches that a flow brings. What all of a batch shares goes on as
   * keys.
   */
  private Flow totalsOfBatches(Flow batches) {
    Flow flow = site.derive(batches, operands());
    List<Attribute> groups = new ArrayList<>(HiddenNames.of(groupBy()));
    Stream.of(Fact.WINDOW_START, Fact.WINDOW_END, Fact.EXPIRED, Fact.LAST_TIME)
        .filter(flow.facts()::containsKey)
        .forEach(fact -> groups.add(fact.attribute()));
    Emission emission =
        new Emission(true, List.of(), aggregations(), List.of(), Events.CURRENT, null, null, null);
    Step step =
        new AggregateStep(
            site.id("aggregate"),
            flow.step(),
            site.node(),
            Keys.of(input.partitions(), groups, true),
            null,
            emission);
    return site.draft().add(step, flow.columns(), flow.lineage());
  }

  /**
   * The facts that a window step takes in. Where it dates rows anew, event_time() must not follow.
   */
  private static Flow ready(Flow events, Rule rule, Events chosen, @Nullable Grid snapshots) {
    boolean redates = rule instanceof Rule.Closing || chosen != Events.CURRENT || snapshots != null;
    Flow flow = events.without(Fact.WINDOW_START, Fact.WINDOW_END);
    return redates ? flow.with(Fact.OWN_TIME, flow.fact(Fact.OWN_TIME)) : flow;
  }

  /**
   * Puts into the rows all that a window step reads. An event that the gate hides, or for which an
   * operand fails, still takes its room in the window, unless no other event could tell.
   */
  private Flow derive(Flow flow, @Nullable Expr gate, List<Expr> operands, boolean independent) {
    boolean allPass =
        gate == null && operands.stream().map(flow::bind).noneMatch(Expressions::canFail);
    return independent || allPass
        ? site.derive(gated(flow, gate), operands)
        : site.draft().deriveBehind(gate, flow, site.node(), operands);
  }

  private static @Nullable Attribute gateOf(Flow flow) {
    return flow.columns().contains(HiddenNames.GATE) ? HiddenNames.GATE : null;
  }

  private static List<Attribute> carried(Flow flow) {
    return flow.columns().stream().filter(column -> !column.equals(HiddenNames.GATE)).toList();
  }

  /** Whether no event changes what becomes of another. */
  private boolean standsAlone(Rule rule) {
    return Rules.treatsEventsAlone(rule) && input.retain() == null;
  }

  private static List<Fact> facts(Rule rule, Events chosen, @Nullable Grid snapshots) {
    List<Fact> facts =
        new ArrayList<>(
            rule instanceof Rule.Closing
                ? Site.factsOf(rule)
                : snapshots == null ? List.of() : Fact.SPAN);
    if (chosen != Events.CURRENT) {
      facts.add(Fact.EXPIRED);
    }
    return facts;
  }

  private Flow gated(Flow flow, @Nullable Expr gate) {
    return gate == null
        ? flow
        : site.draft().pass(flow, new Action.Filter(site.node(), flow.bind(gate)));
  }

  /** All of a batch has one span, so grouping by that changes nothing. */
  private List<Expr> groupBy() {
    boolean inWindowOrBatch = perGroup || input.window() != null;
    return site.output().groupBy().stream()
        .filter(group -> !(inWindowOrBatch && isOfBatch(group)))
        .toList();
  }

  private List<Expr> operands() {
    return Stream.concat(
            groupBy().stream(),
            aggregates.stream().flatMap(aggregate -> aggregate.arguments().stream()))
        .toList();
  }

  private List<Aggregation> aggregations() {
    return aggregates.stream().map(Aggregation::of).toList();
  }

  private static boolean isOfBatch(Expr expr) {
    return expr == Expr.Context.WINDOW_START
        || expr == Expr.Context.WINDOW_END
        || expr == Expr.Context.IS_EXPIRED;
  }
}
