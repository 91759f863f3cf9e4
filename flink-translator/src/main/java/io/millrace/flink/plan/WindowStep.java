package io.millrace.flink.plan;

import io.millrace.spec.graph.Events;
import io.millrace.spec.type.Attribute;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a window or a rate limit for each key.
 *
 * @param retain after how many milliseconds of silence a key is forgotten
 */
public record WindowStep(
    String id,
    String input,
    String node,
    Keys keys,
    Rule rule,
    @Nullable Long retain,
    Emission emission,
    Lineage lineage)
    implements EmittingStep {
  /** Whether a sliding rule needs the events themselves: to let them go, or to show them. */
  public boolean holdsEvents() {
    return !rule.equals(Rule.InLine.FOREVER) || !emission.aggregates();
  }

  /**
   * Of an event that gives no row when it leaves, a window keeps only what it needs to take it out.
   */
  @Override
  public List<Attribute> remembered(List<Attribute> input) {
    boolean shownAgain =
        emission.events() != Events.CURRENT
            || (emission.snapshots() != null && !emission.perGroup());
    if (!(rule instanceof Rule.Sliding) || !holdsEvents() || shownAgain) {
      return input;
    }
    return Stream.of(
            rule.operands().stream(),
            keys.inner().stream(),
            emission.keeping(any -> false).operands())
        .flatMap(some -> some)
        .distinct()
        .toList();
  }

  @Override
  public boolean needsLastEvent() {
    return emission.snapshots() != null || (retain != null && rule instanceof Rule.Counted);
  }

  /** The attributes with which it can show the events that it holds; none if it holds none. */
  public List<Attribute> shown(List<Attribute> input) {
    if (rule instanceof Rule.Sliding && holdsEvents()) {
      List<Attribute> row = new ArrayList<>(remembered(input));
      key()
          .forEach(
              part -> row.add(row.contains(part) ? HiddenNames.unseen(part, row.size()) : part));
      return row;
    }
    return rule instanceof Rule.Closing && holdsClosedBatch() && !emission.perGroup()
        ? output(input)
        : List.of();
  }

  /** Whether a closing rule's rows are wanted again. */
  public boolean holdsClosedBatch() {
    return emission.events() != Events.CURRENT || emission.snapshots() != null;
  }
}
