package io.millrace.flink.translate;

import static io.millrace.flink.translate.Operators.add;
import static io.millrace.flink.translate.Operators.chain;
import static io.millrace.flink.translate.Operators.union;

import io.millrace.connectors.event.EventBlock;
import io.millrace.flink.host.HostSetup;
import io.millrace.flink.logic.Marking;
import io.millrace.flink.logic.Setup;
import io.millrace.flink.operator.Exhibit;
import io.millrace.flink.operator.KeyedOperator;
import io.millrace.flink.operator.RouteOperator;
import io.millrace.flink.operator.ShortlistOperator;
import io.millrace.flink.plan.Host;
import io.millrace.flink.plan.Lookup;
import io.millrace.flink.plan.Owners;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.RankStep;
import io.millrace.flink.plan.Replica;
import io.millrace.flink.plan.Step;
import io.millrace.flink.plan.View;
import io.millrace.flink.plan.WindowStep;
import io.millrace.flink.row.Inlets;
import io.millrace.flink.saved.Keepsake;
import io.millrace.flink.state.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * Adds the operator of a keyed step or of a host, and the shuffle ahead of it.
 *
 * @param inputs gives the events at a step's input with an index
 * @param clocks gives the times of the source with an id
 */
record KeyedTranslator(
    StreamExecutionEnvironment env,
    Plan plan,
    Setups setups,
    Owners owners,
    BiFunction<Step, Integer, DataStream<EventBlock>> inputs,
    Function<String, DataStream<EventBlock>> clocks) {

  SingleOutputStreamOperator<EventBlock> translate(Step.Keyed step) {
    Setup setup = setups.of(step);
    List<DataStream<EventBlock>> routed = new ArrayList<>();
    for (int i = 0; i < step.inputs().size(); i++) {
      DataStream<EventBlock> events = inputs.apply(step, i);
      if (step instanceof RankStep rank && rank.limit() != null) {
        events =
            chain(
                events, step.id() + ":shortlist", new ShortlistOperator(rank, plan.inputOf(step)));
      }
      Marking marking =
          step instanceof Step.Ported ported && ported.ports().size() > 1
              ? new Marking(ported.ports().get(i).branch(), i, Inlets.tag(i, i))
              : Marking.NONE;
      routed.add(
          chain(
              events,
              step.id() + ":route:" + i,
              new RouteOperator(setup.inlets().get(i), marking)));
    }
    return run(step.id(), setup, routed, List.of(step), step.needsOrder(), step.runsOnOneTask());
  }

  /** Output {@code i} of the result carries the rows of the host's exit {@code i}. */
  SingleOutputStreamOperator<EventBlock> translate(Host host) {
    Setup setup = setups.of(host);
    List<DataStream<EventBlock>> routed = new ArrayList<>();
    for (int i = 0; i < host.entrances().size(); i++) {
      Host.Entrance entrance = host.entrances().get(i);
      DataStream<EventBlock> events = inputs.apply(entrance.member(), entrance.port());
      routed.add(
          chain(
              events,
              host.id() + ":route:" + entrance.name(),
              new RouteOperator(setup.inlets().get(i), HostSetup.markingOf(host, i))));
    }
    return run(host.id(), setup, routed, host.members(), true, host.spread().isEmpty());
  }

  /**
   * Nothing waits for the rows of a window that is there for queries, so its time need not run out.
   */
  private @Nullable Long limitOf(Step step) {
    if (step instanceof WindowStep window && plan.outlivesInput(step)) {
      return View.forgetsInTime(step) ? null : window.lineage().flushTime() - 1;
    }
    return Long.MAX_VALUE;
  }

  private Map<String, String> holders(List<Step> steps) {
    Map<String, String> holders = new HashMap<>();
    for (Step step : steps) {
      if (step instanceof Step.Keyed && !(step instanceof Lookup || step instanceof Replica)) {
        holders.put(plan.hostOf(step) == null ? "" : Storage.startOf(step.id()), owners.of(step));
      }
    }
    return holders;
  }

  private SingleOutputStreamOperator<EventBlock> run(
      String id,
      Setup setup,
      List<DataStream<EventBlock>> routed,
      List<Step> steps,
      boolean needsOrder,
      boolean onOneTask) {
    List<DataStream<EventBlock>> all = new ArrayList<>(routed);
    for (String source :
        steps.stream().flatMap(step -> plan.clocksOf(step).stream()).distinct().toList()) {
      all.add(
          chain(
              clocks.apply(source),
              id + ":clock:" + source,
              new RouteOperator(setup.inlets().get(0), Marking.NONE)));
    }
    KeyedOperator operator =
        new KeyedOperator(
            id,
            setup,
            needsOrder,
            env.getConfiguration().get(Translator.KEYS_IN_MEMORY),
            steps.stream().allMatch(plan::mayRunPastSources),
            holders(steps));
    if (plan.views().stream()
        .anyMatch(view -> steps.stream().anyMatch(step -> step.id().equals(view.step())))) {
      operator.exhibit(new Exhibit(limitOf(steps.get(0)), Keepsake.of(env.getConfiguration())));
    }
    SingleOutputStreamOperator<EventBlock> rows =
        add(union(all).keyBy(EventBlock::address, Types.INT), id, operator, env.getParallelism());
    return onOneTask ? rows.forceNonParallel() : rows;
  }
}
