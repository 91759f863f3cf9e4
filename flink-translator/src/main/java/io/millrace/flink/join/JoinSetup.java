package io.millrace.flink.join;

import io.millrace.flink.logic.Partition;
import io.millrace.flink.logic.PerKey;
import io.millrace.flink.logic.Setup;
import io.millrace.flink.plan.Grid;
import io.millrace.flink.plan.JoinStep;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.row.Inlet;
import io.millrace.flink.row.Key;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes the join of two streams ready to run. */
public final class JoinSetup {
  private JoinSetup() {}

  public static Setup of(JoinStep step, Plan plan, ZoneId zone) {
    List<Inlet> inlets = Inlet.of(step, plan);
    Pairing.Form pair =
        Pairing.Form.of(step.node(), step.pair(), inlets.get(0).row(), inlets.get(1).row(), zone);
    SlidingJoin.Form form =
        new SlidingJoin.Form(
            inlets,
            List.of(step.left(), step.right()),
            pair,
            step.givesExpired(),
            step.lineage(),
            step.flushTime());
    Grid batches = step.batches();
    boolean quiet =
        batches == null
            && !step.givesExpired()
            && !step.left().padsLate(step.right())
            && !step.right().padsLate(step.left());
    return new Setup(
        layout(step, inlets),
        inlets,
        Stream.ofNullable(pair.rest()).toList(),
        (storage, out) -> {
          Function<Key, Partition> blank =
              batches == null
                  ? new SlidingJoin(form, storage, out)::newPartition
                  : new TumblingJoin(form, batches, storage, out)::newPartition;
          return new PerKey(
              inlets, new PerKey.Life(blank, null, form.flushTime()).quietIf(quiet), storage, out);
        });
  }

  private static String layout(JoinStep step, List<Inlet> inlets) {
    StringJoiner parts = new StringJoiner("\n").add("batches " + step.batches());
    inlets.forEach(inlet -> parts.add(inlet.layout()));
    for (int i = 0; i < 2; i++) {
      parts.add("holds " + step.side(i).rule());
      parts.add("pads late " + step.side(i).padsLate(step.side(1 - i)));
    }
    return parts.add("expired " + step.givesExpired()).toString();
  }
}
