package io.millrace.flink.plan;

import io.millrace.spec.type.Attribute;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a step divides its events. No attribute is in two of the lists.
 *
 * @param partitions each has its own window, and its own batches
 * @param spread divides a partition further among tasks, where that changes no row
 * @param inner the groups that must share a window
 */
public record Keys(List<Attribute> partitions, List<Attribute> spread, List<Attribute> inner)
    implements Serializable {

  /**
   * The keys for groups within partitions.
   *
   * @param independent whether what happens to one group never depends on another's events
   */
  public static Keys of(List<Attribute> partitions, List<Attribute> groups, boolean independent) {
    List<Attribute> further =
        groups.stream().filter(group -> !partitions.contains(group)).distinct().toList();
    return new Keys(
        partitions, independent ? further : List.of(), independent ? List.of() : further);
  }

  /** What the shuffle goes by. */
  List<Attribute> shuffled() {
    return Stream.concat(partitions.stream(), spread.stream()).toList();
  }

  public List<Attribute> all() {
    return Stream.concat(shuffled().stream(), inner.stream()).toList();
  }
}
