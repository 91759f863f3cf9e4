package io.millrace.flink.window;

import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Logic;
import io.millrace.flink.logic.Partition;
import io.millrace.flink.logic.PerKey;
import io.millrace.flink.logic.Setup;
import io.millrace.flink.plan.AggregateStep;
import io.millrace.flink.plan.Emission;
import io.millrace.flink.plan.EmittingStep;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.RankStep;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.Step;
import io.millrace.flink.plan.WindowStep;
import io.millrace.flink.row.Inlet;
import io.millrace.flink.row.Key;
import io.millrace.flink.state.Storage;
import io.millrace.spec.graph.Events;
import io.millrace.spec.type.Attribute;
import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the steps that windows, aggregates and ranking come down to ready to run. */
public final class WindowSetup {
  private WindowSetup() {}

  /** The setup of a step that reads rows of these attributes. */
  public static Setup of(Step.Single step, List<Attribute> input) {
    return new Setup(
        layout(step, input),
        List.of(Inlet.of(step, input)),
        List.of(),
        (storage, out) -> logic(step, input, storage, out));
  }

  /** The same for a batch window that holds a reducer's state in place of its events. */
  public static Setup reducing(WindowStep step, List<Attribute> input, Reducer.Factory reducers) {
    List<Inlet> inlets = List.of(Inlet.of(step, input));
    return new Setup(
        layout(step, input) + "\nthe state of each open window",
        inlets,
        List.of(),
        (storage, out) ->
            new PerKey(
                inlets, life(step, input, storage, reducers.create(out), out), storage, out));
  }

  private static Logic logic(Step.Single step, List<Attribute> input, Storage storage, Emitter out)
      throws IOException {
    if (step instanceof WindowStep window) {
      return new PerKey(
          List.of(Inlet.of(step, input)), life(window, input, storage, null, out), storage, out);
    }
    if (step instanceof AggregateStep aggregate) {
      return new BatchAggregates(aggregate, input, storage, out);
    }
    return step instanceof RankStep rank ? new Ranker(rank, input, out::next) : new PassOn(out);
  }

  private static PerKey.Life life(
      WindowStep step,
      List<Attribute> input,
      Storage storage,
      @Nullable Reducer reducer,
      Emitter out) {
    Ticks ticks = new Ticks(step.emission().snapshots());
    Function<Key, Partition> blank;
    if (step.rule() instanceof Rule.Sliding rule) {
      blank = new SlidingWindow(step, rule, input, storage, ticks, out)::newPartition;
    } else if (step.rule() instanceof Rule.Closing rule) {
      blank = new BatchWindow(step, rule, input, storage, ticks, reducer, out)::newPartition;
    } else {
      blank = new FirstRows(step, (Rule.FirstOf) step.rule(), input, out)::newPartition;
    }
    Long flushTime = step.rule() instanceof Rule.Counted ? step.lineage().flushTime() : null;
    boolean quiet =
        !(step.rule() instanceof Rule.Closing)
            && step.emission().events() == Events.CURRENT
            && step.emission().snapshots() == null
            && !step.emission().facts().contains(Fact.ORIGIN);
    return new PerKey.Life(blank, step.retain(), flushTime, ticks::endAfter, quiet);
  }

  private static String layout(Step.Single step, List<Attribute> input) {
    StringJoiner parts = new StringJoiner("\n").add("key " + step.key());
    if (step.needsOrder()) {
      parts.add("waiting " + input);
    }
    if (step instanceof EmittingStep emitting) {
      parts.add("groups " + emitting.keys().inner());
      emitting.emission().aggregations().forEach(aggregation -> parts.add(aggregation.layout()));
    }
    if (step instanceof WindowStep window) {
      Emission emission = window.emission();
      parts.add("rule " + window.rule());
      parts.add("retain " + window.retain());
      parts.add("events " + emission.events());
      parts.add("snapshots " + emission.snapshots());
      parts.add("last " + emission.last());
      parts.add("gate " + emission.gate());
      parts.add("gives " + window.output(input));
    } else if (step instanceof AggregateStep aggregate) {
      parts.add("closes " + aggregate.schedule());
    }
    return parts.toString();
  }
}
