package io.millrace.flink.planner;

import io.millrace.flink.plan.Action;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.HiddenNames;
import io.millrace.flink.plan.Lineage;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.Step;
import io.millrace.flink.plan.View;
import io.millrace.spec.expression.Column;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.expression.Expressions;
import io.millrace.spec.type.Attribute;
import io.millrace.spec.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A plan that is being made. Each action becomes a step of its own, for {@link Fusion} to join. */
final class Draft {
  private final List<Step> steps = new ArrayList<>();
  private final Map<String, Integer> uses = new HashMap<>();

  private final List<View> views = new ArrayList<>();

  Plan plan() {
    return new Plan(steps, Map.of(), views);
  }

  void show(View view) {
    views.add(view);
  }

  int size() {
    return steps.size();
  }

  /** The steps that have been added since it had a size. */
  List<Step> since(int size) {
    return List.copyOf(steps.subList(size, steps.size()));
  }

  /** An id that no other step has: {@code owner:role}, numbered from its second use. */
  String id(String owner, String role) {
    String id = owner + ":" + role;
    int use = uses.merge(id, 1, Integer::sum);
    return use == 1 ? id : id + use;
  }

  Flow add(Step step, List<Attribute> input, Lineage lineage) {
    steps.add(step);
    return Flow.from(step, input, lineage);
  }

  /** Adds an action that leaves the row as it is. */
  Flow pass(Flow flow, Action action) {
    return new Flow(compute(flow, action).step(), flow.columns(), flow.facts(), flow.lineage());
  }

  Flow count(Flow flow, String node, Action.Side side) {
    return pass(flow, new Action.Count(node, side));
  }

  Windowed count(Windowed events, String node, Action.Side side) {
    return events.with(count(events.flow(), node, side));
  }

  /** Replaces the row by these columns, and the flow's facts. */
  Flow project(Flow flow, String node, List<Column> columns) {
    return compute(flow, new Action.Project(node, withFacts(flow, columns)));
  }

  /** Adds the values of expressions to the row, each as {@link HiddenNames#of} names it. */
  Flow derive(Flow flow, String node, List<Expr> values) {
    return project(flow, node, derived(flow, values, UnaryOperator.identity()));
  }

  /**
   * Derives values only for the events that pass a gate, but drops no event: {@link
   * HiddenNames#GATE} is true for those that passed and have all their values.
   */
  Flow deriveBehind(@Nullable Expr gate, Flow flow, String node, List<Expr> values) {
    Expr passes = gate == null ? new Expr.Literal(Type.Scalar.BOOLEAN, true) : flow.bind(gate);
    List<Column> columns =
        derived(
            flow,
            values,
            value ->
                gate == null
                    ? value
                    : Expressions.choose(passes, value, new Expr.Literal(value.type(), null)));
    columns.add(new Column(HiddenNames.GATE.name(), passes));
    return compute(flow, new Action.Project(node, withFacts(flow, columns), HiddenNames.GATE));
  }

  /** Derives a gate's value. An event for which that fails is rejected, but goes on with a null. */
  Flow deriveGate(Flow flow, String node, Expr gate) {
    List<Column> columns = derived(flow, List.of(gate), UnaryOperator.identity());
    return compute(flow, new Action.Project(node, withFacts(flow, columns), HiddenNames.of(gate)));
  }

  private static List<Column> derived(Flow flow, List<Expr> values, UnaryOperator<Expr> guard) {
    Set<Column> columns = new LinkedHashSet<>();
    flow.columns().stream()
        .filter(column -> !Fact.isFact(column.name()))
        .forEach(column -> columns.add(Column.of(column)));
    for (Expr value : values) {
      Attribute attribute = HiddenNames.of(value);
      if (!flow.columns().contains(attribute)) {
        columns.add(new Column(attribute.name(), guard.apply(flow.bind(value))));
      }
    }
    return new ArrayList<>(columns);
  }

  private static List<Column> withFacts(Flow flow, List<Column> columns) {
    List<Column> all = new ArrayList<>(columns);
    flow.facts().forEach((fact, value) -> all.add(new Column(fact.attribute().name(), value)));
    return all;
  }

  Flow compute(Flow flow, Action action) {
    return add(
        new Step.Compute(id(action.node(), "compute"), flow.step(), List.of(action)),
        flow.columns(),
        flow.lineage());
  }
}
