package io.millrace.flink.plan;

import io.millrace.spec.graph.Events;
import io.millrace.spec.type.Attribute;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a window step gives: its keys or an event's attributes, then aggregates, then
 * facts.
 *
 * @param perGroup whether a row stands for a group, and so starts with the keys
 * @param carried otherwise, the attributes of the event that it stands for
 * @param snapshots if given, rows come only at the close of each of its spans
 * @param last if given, a batch keeps only so many of its last events
 * @param gate if given, events for which it is not true fill the window but are otherwise unseen
 */
public record Emission(
    boolean perGroup,
    List<Attribute> carried,
    List<Aggregation> aggregations,
    List<Fact> facts,
    Events events,
    @Nullable Grid snapshots,
    @Nullable Integer last,
    @Nullable Attribute gate)
    implements Serializable {

  List<Attribute> attributes(Keys keys) {
    List<Attribute> row = new ArrayList<>(perGroup ? keys.all() : carried);
    aggregations.forEach(aggregation -> row.add(aggregation.result()));
    facts.forEach(fact -> row.add(fact.attribute()));
    return row;
  }

  /** Whether it needs totals for each group. */
  public boolean aggregates() {
    return perGroup || !aggregations.isEmpty();
  }

  /**
   * Whether an aggregate's size follows its values, as that of a distinct count or of a list does.
   */
  public boolean collects() {
    return aggregations.stream().anyMatch(Aggregation::collects);
  }

  /** The attributes that it reads. */
  public Stream<Attribute> operands() {
    return Stream.of(carried.stream(), Aggregation.arguments(aggregations), Stream.ofNullable(gate))
        .flatMap(some -> some);
  }

  /** The same, with only the carried attributes and the facts that are wanted. */
  public Emission keeping(Predicate<Attribute> wanted) {
    return new Emission(
        perGroup,
        carried.stream().filter(wanted).toList(),
        aggregations,
        facts.stream().filter(fact -> wanted.test(fact.attribute())).toList(),
        events,
        snapshots,
        last,
        gate);
  }
}
