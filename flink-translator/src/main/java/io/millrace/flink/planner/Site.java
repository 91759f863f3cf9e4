package io.millrace.flink.planner;

import io.millrace.flink.plan.Emission;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.Grid;
import io.millrace.flink.plan.Keys;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.Step;
import io.millrace.flink.plan.WindowStep;
import io.millrace.spec.expression.Column;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.expression.Sql;
import io.millrace.spec.graph.Output;
import io.millrace.spec.graph.RateLimit;
import io.millrace.spec.graph.SortKey;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One output of a processor, as the place where steps are being added. */
record Site(Draft draft, String node, Output output, boolean sharesTarget, ZoneId zone) {

  /**
   * Outputs with one target are told apart by what they say, so that reordering them swaps no
   * state.
   */
  String id(String role) {
    String says =
        Stream.concat(
                output.select().stream().map(Column::value), Stream.ofNullable(output.having()))
            .map(Sql::print)
            .collect(Collectors.joining(","));
    return draft.id(
        node
            + (output.to().isEmpty() ? "" : ">" + output.to())
            + (sharesTarget ? "#" + Integer.toHexString(says.hashCode()) : ""),
        role);
  }

  Flow derive(Flow flow, List<Expr> values) {
    return draft.derive(flow, node, values);
  }

  /** Adds a window step to a flow whose rows hold all its facts. */
  Flow window(
      String role, Flow flow, Keys keys, Rule rule, @Nullable Long retain, Emission emission) {
    Step step =
        new WindowStep(id(role), flow.step(), node, keys, rule, retain, emission, flow.lineage());
    return draft.add(step, flow.columns(), flow.lineage().through(rule, emission));
  }

  /** The grid of the output's snapshots, if it takes any. */
  @Nullable Grid snapshots() {
    RateLimit limit = output.rateLimit();
    return limit != null && limit.kind() == RateLimit.Kind.SNAPSHOT
        ? new Grid(limit.every(), 0, zone)
        : null;
  }

  List<SortKey> orderBy() {
    return output.ranking() == null ? List.of() : output.ranking().orderBy();
  }

  /** The facts that a closing rule knows of its batches. */
  static List<Fact> factsOf(Rule rule) {
    return rule instanceof Rule.Counted ? List.of(Fact.LAST_TIME) : Fact.SPAN;
  }
}
