package io.millrace.flink.planner;

import static java.util.Objects.requireNonNull;

import io.millrace.flink.plan.Action;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.expression.Expressions;
import io.millrace.spec.graph.Buffering;
import io.millrace.spec.graph.Feed;
import io.millrace.spec.graph.FunctionInput;
import io.millrace.spec.graph.TypedNode;
import io.millrace.spec.graph.Work;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Turns function nodes into steps, and wherever it can into those that processors have. */
final class FunctionLowering {
  private final Lowered lowered;
  private final ClearingLowering datasets;
  private final Draft draft;
  private final ZoneId zone;

  /** What makes the steps of each route, by its node's name, once its split has been lowered. */
  private final Map<String, Supplier<Flow>> routes = new HashMap<>();

  FunctionLowering(Lowered lowered, ClearingLowering datasets, Draft draft, ZoneId zone) {
    this.datasets = datasets;
    this.lowered = lowered;
    this.draft = draft;
    this.zone = zone;
  }

  Flow apply(TypedNode.Function node) {
    Work work = node.work();
    Flow result;
    if (work instanceof Work.Rows rows) {
      return new RowsLowering(intake(node, 0)).apply(rows);
    } else if (work instanceof Work.Java) {
      result = CallLowering.add(node, intake(node, 0));
    } else if (work instanceof Work.Split split) {
      return split(split, intake(node, 0));
    } else if (work instanceof Work.Fold fold) {
      result = FoldLowering.apply(fold, intake(node, 0));
    } else if (work instanceof Work.Sql sql) {
      List<Intake> inputs =
          IntStream.range(0, node.inputs().size()).mapToObj(i -> intake(node, i)).toList();
      result = BatchSqlLowering.query(sql, inputs);
    } else if (work instanceof Work.Union union) {
      result = union(union, node);
    } else {
      result = requireNonNull(routes.get(node.name())).get();
    }
    return draft.count(result, node.name(), Action.Side.OUT);
  }

  private Intake intake(TypedNode.Function node, int index) {
    Flow given = lowered.flowOf(node.inputs().get(index).node());
    return intake(node, index, draft.count(given, node.name(), Action.Side.IN));
  }

  private Intake intake(TypedNode.Function node, int index, Flow events) {
    FunctionInput input = node.inputs().get(index);
    Windowed selected = SelectionLowering.select(draft, node.name(), events, input.selection());
    return datasets.apply(node, index, new Intake(draft, node.name(), input, selected, zone));
  }

  /** Conditions that can fail are worked out before the routes part, so that one rejects once. */
  private Flow split(Work.Split split, Intake input) {
    String node = input.node();
    List<Expr> fallible = split.routes().values().stream().filter(Expressions::canFail).toList();
    Flow batches = input.batches();
    Flow trunk =
        draft.count(
            fallible.isEmpty() ? batches : draft.derive(batches, node, fallible),
            node,
            Action.Side.OUT);
    split
        .routes()
        .forEach(
            (name, condition) ->
                routes.put(
                    name,
                    () -> {
                      Flow events = draft.count(trunk, name, Action.Side.IN);
                      return input.unchanged(
                          draft.pass(events, new Action.Filter(name, trunk.bind(condition))));
                    }));
    return input.unchanged(trunk);
  }

  private Flow union(Work.Union union, TypedNode.Function node) {
    Buffering buffering = union.buffering();
    if (buffering == null) {
      Intake all = intake(node, 0, gather(union.feeds(), node));
      return all.unchanged(all.batches());
    }
    List<Intake> inputs =
        IntStream.range(0, 2)
            .mapToObj(i -> intake(node, i, gather(union.feeds().subList(i, i + 1), node)))
            .toList();
    return BatchSqlLowering.union(buffering, inputs);
  }

  private Flow gather(List<Feed> feeds, TypedNode.Function node) {
    return lowered.gather(new TypedNode.Channel(node.name(), feeds, node.shape()));
  }
}
