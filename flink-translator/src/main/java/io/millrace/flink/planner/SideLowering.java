package io.millrace.flink.planner;

import io.millrace.flink.plan.Action;
import io.millrace.flink.plan.Emission;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.HiddenNames;
import io.millrace.flink.plan.Keys;
import io.millrace.flink.plan.Lineage;
import io.millrace.flink.plan.Pair;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.Step;
import io.millrace.flink.plan.WindowStep;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.graph.Events;
import io.millrace.spec.graph.JoinSide;
import io.millrace.spec.graph.Window;
import io.millrace.spec.type.Attribute;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings the events of one side of a join to where they are matched. */
final class SideLowering {
  private static final Expr OWN_TIME = Expr.Context.EVENT_TIME;

  private final Draft draft;
  private final String node;
  private final JoinSide side;
  private final Windowed input;
  private final Rule rule;

  SideLowering(Draft draft, String node, JoinSide side, Windowed input, ZoneId zone) {
    this.draft = draft;
    this.node = node;
    this.side = side;
    this.input = input;
    this.rule = Rules.of(input.window(), zone);
  }

  /**
   * What a pair takes of its events: their attributes, and their time in case the pair has none.
   */
  Pair.Half half() {
    return new Pair.Half(
        side.alias(),
        Stream.concat(side.attributes().stream(), Stream.of(HiddenNames.of(OWN_TIME))).toList());
  }

  /** That time, on a pair. */
  Expr time() {
    return Expr.Ref.to(half().named(HiddenNames.of(OWN_TIME)));
  }

  Lineage lineage() {
    return input.flow().lineage();
  }

  Rule rule() {
    return rule;
  }

  boolean delays() {
    return input.window() instanceof Window.Delay;
  }

  boolean hasWindow() {
    return input.window() != null && !delays();
  }

  /** Whether an event can be left out before the window, and no other tell. */
  boolean standsAlone() {
    return input.window() == null || (Rules.treatsEventsAlone(rule) && input.retain() == null);
  }

  /** The rule by which each value of a key can hold its part of the window, if there is one. */
  Rule.@Nullable Sliding ruleFor(List<Attribute> key) {
    if (!(rule instanceof Rule.Sliding sliding) || input.retain() != null) {
      return null;
    }
    if (standsAlone()) {
      return sliding;
    }
    if (input.gate() != null) {
      return null;
    }
    if (rule instanceof Rule.OnePerValue one) {
      List<Attribute> by = Stream.concat(input.partitions().stream(), one.by().stream()).toList();
      List<Attribute> further = by.stream().filter(each -> !key.contains(each)).toList();
      Rule.Sliding rest =
          further.isEmpty()
              ? one.forOneValue()
              : new Rule.OnePerValue(further, one.latest(), one.size());
      return by.containsAll(key) ? rest : null;
    }
    return Set.copyOf(key).equals(Set.copyOf(input.partitions())) ? sliding : null;
  }

  /**
   * The events as they come, for a join that runs their window itself.
   *
   * @param values what their rows must hold
   * @param filters what an event must meet ever to matter
   */
  Flow arriving(List<Expr> values, List<Expr> filters) {
    Flow flow = input.flow();
    if (input.gate() != null) {
      flow = filter(flow, input.gate());
    }
    flow = derive(flow, values);
    for (Expr filter : filters) {
      flow = filter(flow, filter);
    }
    return flow;
  }

  /**
   * The events as their window lets them in, and if chosen, go.
   *
   * @param values what their rows must hold, by which a window step is spread if it can be
   * @param told whether each row must say which event it is
   * @param lineage of both sides, so that what falls due in either comes in one order
   */
  Flow entering(List<Expr> values, Events chosen, boolean told, Lineage lineage) {

    boolean quiet = chosen == Events.CURRENT || rule.equals(Rule.InLine.FOREVER);
    if (input.window() == null
        || (!delays() && !told && quiet && rule instanceof Rule.Sliding && !Rules.drops(rule))) {
      return arriving(values, List.of());
    }
    Expr gate = standsAlone() ? null : input.gate();
    Flow flow = gate == null ? arriving(values, List.of()) : behind(gate, values);
    List<Attribute> spread =
        standsAlone() ? values.stream().map(HiddenNames::of).toList() : List.of();
    Rule spreadRule = rule;
    if (rule instanceof Rule.OnePerValue one && input.retain() == null) {
      spread = one.by();
      spreadRule = one.forOneValue();
    }
    Events events = delays() ? Events.EXPIRED : chosen;
    Emission emission =
        new Emission(
            false,
            flow.columns().stream().filter(column -> !column.equals(HiddenNames.GATE)).toList(),
            List.of(),
            told
                ? List.of(Fact.EXPIRED, Fact.ORIGIN)
                : events == Events.ALL ? List.of(Fact.EXPIRED) : List.of(),
            events,
            null,
            null,
            gate == null ? null : HiddenNames.GATE);
    Step step =
        new WindowStep(
            draft.id(node + "<" + side.alias(), "window"),
            flow.step(),
            node,
            Keys.of(input.partitions(), spread, true),
            spreadRule,
            input.retain(),
            emission,
            lineage);
    return draft.add(step, flow.columns(), lineage.through(spreadRule, emission));
  }

  Flow filter(Flow flow, Expr condition) {
    return draft.pass(flow, new Action.Filter(node, flow.bind(condition)));
  }

  private Flow behind(Expr gate, List<Expr> values) {
    return draft.deriveBehind(gate, bare(derive(input.flow(), List.of())), node, values);
  }

  private Flow derive(Flow flow, List<Expr> values) {
    Flow timed = draft.derive(flow, node, List.of(OWN_TIME));
    return draft.derive(bare(timed), node, values);
  }

  /** A pair is made from no event alone, and so has none of their facts. */
  private static Flow bare(Flow flow) {
    return flow.without(Fact.values());
  }
}
