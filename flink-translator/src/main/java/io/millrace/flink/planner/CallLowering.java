package io.millrace.flink.planner;

import io.millrace.flink.plan.CallStep;
import io.millrace.flink.plan.Emission;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.Keys;
import io.millrace.flink.plan.Lineage;
import io.millrace.flink.plan.ReduceStep;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.Step;
import io.millrace.flink.plan.WindowStep;
import io.millrace.spec.graph.Events;
import io.millrace.spec.graph.Shape;
import io.millrace.spec.graph.Toolchain.Contract;
import io.millrace.spec.graph.TypedNode;
import io.millrace.spec.graph.UserClass;
import io.millrace.spec.graph.Work;
import java.util.List;

/** Turns a function node that runs the user's Java into steps. */
final class CallLowering {
  private CallLowering() {}

  /** Adds the steps for a node whose events are ready to enter its window. */
  static Flow add(TypedNode.Function node, Intake intake) {
    Work.Java work = (Work.Java) node.work();
    Draft draft = intake.draft();
    Windowed input = intake.events();
    boolean reduces = work.contract() == Contract.REDUCE;
    Flow flow = intake.forReaders(reduces ? reduce(work.code(), intake) : intake.batches());
    if (work.contract() == Contract.ACCUMULATE) {
      // Its rows are not made from a late event alone.
      flow = flow.without(Fact.LATE);
    }
    flow = draft.derive(flow.with(Fact.OWN_TIME, flow.fact(Fact.OWN_TIME)), node.name(), List.of());
    Lineage lineage = flow.lineage();
    boolean finishes = work.code().finishes();
    Shape read = node.inputs().get(0).shape();
    Step step =
        new CallStep(
            draft.id(node.name(), "call"),
            node.name(),
            Ties.ports(List.of(flow), List.of(input.partitions())).get(0),
            work,
            reduces ? List.of(ReduceStep.ACCUMULATOR) : read.attributes(),
            node.shape().attributes(),
            List.copyOf(flow.facts().keySet()),
            read.batched(),
            input.retain(),
            finishes ? lineage.flushTime() : null);
    return draft.add(step, flow.columns(), finishes ? lineage.flushing() : lineage);
  }

  /** Adds the step that folds, for events that are ready to enter a batch window. */
  private static Flow reduce(UserClass code, Intake intake) {
    Draft draft = intake.draft();
    Windowed input = intake.events();
    Rule rule = Rules.of(input.window(), intake.zone());
    Flow flow = draft.derive(input.flow(), intake.node(), List.of());
    Emission emission =
        new Emission(
            false,
            input.partitions(),
            List.of(),
            Site.factsOf(rule),
            Events.CURRENT,
            null,
            null,
            null);
    WindowStep window =
        new WindowStep(
            draft.id(intake.node(), "reduce"),
            flow.step(),
            intake.node(),
            Keys.of(input.partitions(), List.of(), true),
            rule,
            input.retain(),
            emission,
            flow.lineage());
    Step step = new ReduceStep(window, code, intake.input().shape().attributes());
    return draft.add(step, flow.columns(), flow.lineage().through(rule, emission));
  }
}
