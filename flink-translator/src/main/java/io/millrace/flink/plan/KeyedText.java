package io.millrace.flink.plan;

import io.millrace.spec.graph.Events;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/** Says, for {@code explain}, what a keyed step does and how much state it holds. */
final class KeyedText {
  private static final String ONE_TASK = "none, so it runs on one task";
  private static final String IN_ORDER =
      "needed; events wait in memory until their time has surely come";

  private KeyedText() {}

  /** Gives each line's label and text. */
  static void describe(Step.Keyed step, BiConsumer<String, String> line) {
    if (step instanceof WindowStep window) {
      describe(window, line);
    } else if (step instanceof AggregateStep aggregate) {
      line.accept(
          "window",
          aggregate.schedule() == null
              ? "each batch of the input"
              : new Rule.Scheduled(aggregate.schedule()).toString());
      line.accept("state", "the aggregates of each group in the open batch" + collected(aggregate));
    } else if (step instanceof RankStep rank) {
      describe(rank, line);
    } else if (step instanceof Step.Ported ported) {
      ported.describe(line);
    } else {
      line.accept("state", "the events that wait for their turn");
    }
  }

  /** Likewise, for where a member of a host runs. */
  static void describe(Host host, Step member, BiConsumer<String, String> line) {
    if (!host.endsWith(member)) {
      line.accept("runs", "with " + host.id());
      return;
    }
    line.accept("key", host.spread().isEmpty() ? ONE_TASK : Words.names(host.spread()));
    line.accept("order", IN_ORDER);
  }

  /** Likewise, for the key and the order of a step that has an operator of its own. */
  static void describeKey(Step.Keyed step, BiConsumer<String, String> line) {
    List<String> key = new ArrayList<>(step.keyedByBatch() ? List.of("the batch") : List.of());
    step.key().forEach(attribute -> key.add(attribute.name()));
    line.accept("key", step.runsOnOneTask() ? ONE_TASK : String.join(", ", key));
    line.accept("order", step.needsOrder() ? IN_ORDER : "not needed");
  }

  private static void describe(WindowStep step, BiConsumer<String, String> line) {
    Emission emission = step.emission();
    line.accept(
        "window",
        step.rule() + (emission.last() == null ? "" : ", of which the last " + emission.last()));
    if (step.retain() != null) {
      line.accept("retain", Words.duration(step.retain()));
    }
    if (emission.gate() != null) {
      line.accept("sees", emission.gate().name());
    }
    if (!step.keys().inner().isEmpty()) {
      line.accept("groups", Words.names(step.keys().inner()));
    }
    if (emission.snapshots() != null) {
      line.accept("rows", "a snapshot " + emission.snapshots());
    } else if (emission.events() != Events.CURRENT) {
      line.accept(
          "rows", emission.events() == Events.ALL ? "current and expired" : "when they leave");
    }
    line.accept(
        "state",
        holds(step)
            + collected(step)
            + (step.key().isEmpty() ? "" : ", for each key")
            + (isBounded(step) ? "" : "; it can grow without bound"));
  }

  private static void describe(RankStep step, BiConsumer<String, String> line) {
    StringJoiner text =
        new StringJoiner(", ")
            .add(step.by().isEmpty() ? "as they come" : "by " + Words.list(step.by().stream()));
    if (step.offset() > 0) {
      text.add("offset " + step.offset());
    }
    if (step.limit() != null) {
      text.add("limit " + step.limit());
    }
    if (step.last() != null) {
      text.add("the last " + step.last());
    }
    line.accept("rank", text.toString());
    line.accept(
        "state",
        step.limit() == null
            ? "one batch"
            : "what each block's first "
                + (step.offset() + (long) step.limit())
                + " add up to in one batch");
  }

  private static String holds(WindowStep step) {
    Emission emission = step.emission();
    if (step.rule() instanceof Rule.FirstOf) {
      return "a count";
    }
    if (step.rule() instanceof Rule.Sliding) {
      return !step.holdsEvents()
          ? "the aggregates"
          : "the window's events" + (emission.aggregates() ? " and aggregates" : "");
    }
    String open =
        !emission.aggregates()
            ? "the open batch's rows"
            : step.rule() instanceof Rule.Hopping
                ? "the aggregates of each pane"
                : "the open batch's aggregates";
    open +=
        step.rule() instanceof Rule.Session && (!emission.aggregates() || emission.collects())
            ? " (a session lasts until its key pauses)"
            : "";
    return open + (step.holdsClosedBatch() ? " and the closed batch" : "");
  }

  private static String collected(EmittingStep step) {
    return step.emission().collects() ? ", with the values that they collect" : "";
  }

  private static boolean isBounded(WindowStep step) {
    Rule rule = step.rule();
    boolean growsInOneKey =
        rule.equals(Rule.InLine.FOREVER)
            ? step.holdsEvents() || step.emission().collects() || !step.keys().inner().isEmpty()
            : rule instanceof Rule.OnePerValue && !rule.emptiesInTime();
    return !growsInOneKey
        && (step.key().isEmpty() || step.retain() != null || rule.emptiesInTime());
  }
}
