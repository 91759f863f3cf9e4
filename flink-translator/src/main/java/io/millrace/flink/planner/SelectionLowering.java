package io.millrace.flink.planner;

import io.millrace.flink.plan.Action;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.HiddenNames;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.expression.Expressions;
import io.millrace.spec.graph.Selection;
import io.millrace.spec.graph.Window;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds what comes before a window: the filter, the rejects of late events, and the keys. */
final class SelectionLowering {
  private SelectionLowering() {}

  /**
   * What a node makes of the events that it reads, up to its window or to the one that they bring.
   */
  static Windowed enter(Draft draft, String node, Windowed events, Selection selection) {
    Windowed read = draft.count(events, node, Action.Side.IN);
    return read.window() == null && read.partitions().isEmpty()
        ? select(draft, node, read.flow(), selection)
        : behind(draft, selection.filter(), node, read);
  }

  /**
   * A filter that can fail is worked out here, so that an event is rejected once by all outputs.
   */
  private static Windowed behind(Draft draft, @Nullable Expr filter, String node, Windowed read) {
    Flow flow =
        filter != null && Expressions.canFail(filter)
            ? draft.deriveGate(read.flow(), node, filter)
            : read.flow();
    return new Windowed(flow, read.partitions(), read.window(), read.retain(), filter);
  }

  /** Does a query's work up to the window, once for all its readers. */
  static Windowed select(Draft draft, String node, Flow events, Selection selection) {
    Flow flow = events;
    if (selection.filter() != null) {
      flow = draft.pass(flow, new Action.Filter(node, flow.bind(selection.filter())));
    }
    Window window = selection.window();
    if (window != null && window.measuredInTime()) {
      flow = onTime(draft, node, flow);
    }
    List<Expr> operands =
        Stream.concat(selection.partitionBy().stream(), Rules.operands(window).stream()).toList();
    flow = operands.isEmpty() ? flow : draft.derive(flow, node, operands);
    if (Rules.deadlineOf(window) instanceof Window.Until until) {
      Expr missing = Expressions.isNull(flow.bind(until.time()));
      flow = draft.pass(flow, new Action.Reject(node, missing, Action.Reason.NO_DEADLINE));
    }
    return new Windowed(
        flow, HiddenNames.of(selection.partitionBy()), window, selection.retain(), null);
  }

  /** The events that are not late; the node rejects the others. */
  static Flow onTime(Draft draft, String node, Flow flow) {
    return flow.facts().containsKey(Fact.LATE)
        ? draft
            .pass(flow, new Action.Reject(node, flow.fact(Fact.LATE), Action.Reason.LATE))
            .without(Fact.LATE)
        : flow;
  }
}
