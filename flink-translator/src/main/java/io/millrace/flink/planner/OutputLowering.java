package io.millrace.flink.planner;

import static java.util.Objects.requireNonNull;

import io.millrace.flink.plan.Action;
import io.millrace.flink.plan.Emission;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.Grid;
import io.millrace.flink.plan.HiddenNames;
import io.millrace.flink.plan.Keys;
import io.millrace.flink.plan.RankStep;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.Sorting;
import io.millrace.flink.plan.Step;
import io.millrace.spec.expression.Column;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.expression.Expressions;
import io.millrace.spec.graph.Events;
import io.millrace.spec.graph.Output;
import io.millrace.spec.graph.Ranking;
import io.millrace.spec.graph.RateLimit;
import io.millrace.spec.graph.SortKey;
import io.millrace.spec.graph.Window;
import io.millrace.spec.type.Attribute;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns one output of a processor into steps: window, select, having, ranking and rate limit, in
 * that order.
 */
final class OutputLowering {
  private final Site site;
  private final Output output;
  private final Windowed input;
  private final Events events;

  OutputLowering(Site site, Windowed input, Events events) {
    this.site = site;
    this.output = site.output();
    this.input = input;
    // Where nothing expires, all events are the current ones.
    boolean expires =
        !(input.window() == null
            || input.window() instanceof Window.Delay
            || input.window() instanceof Window.Forever);
    this.events = expires ? events : Events.CURRENT;
  }

  Flow apply() {
    Flow flow = new WindowLowering(site, input).apply(events);
    RateLimit limit = output.rateLimit();
    boolean snapshot = site.snapshots() != null;
    boolean ranks =
        output.ranking() != null
            || (snapshot && requireNonNull(limit).emit() != RateLimit.Emit.ALL);
    if (output.having() != null || ranks) {
      flow = selectWhatCanFail(flow);
    }
    if (output.having() != null) {
      flow =
          site.draft()
              .pass(
                  flow, new Action.Filter(site.node(), flow.bind(inlineSelected(output.having()))));
    }
    if (ranks) {
      flow = rank(flow, snapshot ? limit : null);
    }
    flow = limit == null || snapshot ? project(flow, forReaders(flow)) : limit(flow, limit);
    return site.draft().count(flow, site.node(), Action.Side.OUT);
  }

  /**
   * Select comes first, but only what can fail in it must be worked out before rows are dropped.
   */
  private Flow selectWhatCanFail(Flow flow) {
    List<Expr> fallible =
        selected()
            .filter(
                value ->
                    value.walk().noneMatch(part -> part == Expr.Context.ROW_NUMBER)
                        && Expressions.canFail(flow.bind(value)))
            .toList();
    return fallible.isEmpty() ? flow : site.derive(flow, fallible);
  }

  private Flow rank(Flow rows, @Nullable RateLimit snapshot) {
    List<SortKey> by =
        site.orderBy().stream()
            .map(key -> new SortKey(inlineSelected(key.value()), key.descending()))
            .toList();
    Flow flow = site.derive(rows, by.stream().map(SortKey::value).toList());
    Ranking ranking = Objects.requireNonNullElse(output.ranking(), new Ranking(List.of(), 0, null));
    Integer limit = ranking.limit();
    Integer last = null;
    if (snapshot != null && snapshot.emit() == RateLimit.Emit.FIRST) {
      limit = limit == null ? snapshot.take() : Math.min(limit, snapshot.take());
    } else if (snapshot != null && snapshot.emit() == RateLimit.Emit.LAST) {
      last = snapshot.take();
    }
    // A window or an aggregate has already made a batch of each partition.
    List<Attribute> key =
        input.window() == null && output.mode() == Output.Mode.PLAIN
            ? input.partitions()
            : List.of();
    Step step =
        new RankStep(
            site.id("rank"),
            flow.step(),
            key,
            by.stream().map(Sorting::of).toList(),
            ranking.offset(),
            limit,
            last,
            flow.columns());
    return site.draft().add(step, flow.columns(), flow.lineage());
  }

  /** A time or count limit is a window on the selected rows, for each partition and group. */
  private Flow limit(Flow rows, RateLimit limit) {
    Rule.Closing batch =
        limit.kind() == RateLimit.Kind.TIME
            ? new Rule.Scheduled(new Grid(limit.every(), 0, site.zone()))
            : new Rule.Counted(limit.every());
    boolean holds = limit.emit() != RateLimit.Emit.FIRST;
    Flow flow = site.derive(rows, Stream.concat(selected(), output.groupBy().stream()).toList());
    flow = forReaders(flow);
    flow =
        site.derive(
            holds ? flow.without(Fact.LATE, Fact.WINDOW_START, Fact.WINDOW_END) : flow, List.of());
    List<Attribute> key =
        Stream.concat(input.partitions().stream(), HiddenNames.of(output.groupBy()).stream())
            .distinct()
            .toList();
    Integer last = limit.emit() == RateLimit.Emit.LAST ? limit.take() : null;
    Emission emission =
        new Emission(
            false,
            flow.columns(),
            List.of(),
            holds ? Site.factsOf(batch) : List.of(),
            Events.CURRENT,
            null,
            last,
            null);
    flow =
        site.window(
            "limit",
            flow,
            Keys.of(key, List.of(), true),
            holds ? batch : new Rule.FirstOf(limit.take(), batch),
            input.retain(),
            emission);
    return project(flow, holds ? flow.redated() : flow);
  }

  /** Gives the selected attributes of {@code rows}, with the facts of {@code result}. */
  private Flow project(Flow rows, Flow result) {
    return site.draft()
        .project(
            result,
            site.node(),
            output.select().stream()
                .map(column -> new Column(column.name(), rows.bind(column.value())))
                .toList());
  }

  /**
   * The facts that the output's readers get. To them an expired event's row is an ordinary one,
   * dated when it expired.
   */
  private Flow forReaders(Flow flow) {
    boolean redated =
        input.window() instanceof Window.Batch
            || input.window() instanceof Window.Delay
            || site.snapshots() != null
            || output.mode() == Output.Mode.PER_GROUP;
    Flow result = flow.without(Fact.EXPIRED);
    if (redated || events == Events.EXPIRED) {
      return result.redated();
    }
    if (events == Events.ALL) {
      for (Fact fact : List.of(Fact.OWN_TIME, Fact.LATE)) {
        if (flow.facts().containsKey(fact)) {
          result =
              result.with(
                  fact,
                  Expressions.choose(
                      flow.fact(Fact.EXPIRED), flow.redated().fact(fact), flow.fact(fact)));
        }
      }
    }
    return result;
  }

  private Stream<Expr> selected() {
    return output.select().stream().map(Column::value);
  }

  private Expr inlineSelected(Expr expr) {
    if (expr instanceof Expr.Selected selected) {
      return output.select().stream()
          .filter(column -> column.name().equals(selected.name()))
          .findFirst()
          .orElseThrow()
          .value();
    }
    return expr.mapChildren(this::inlineSelected);
  }
}
