package io.millrace.flink.plan;

import io.millrace.spec.type.Attribute;
import java.util.List;

/**
 * The rows of a node that a query can read in the job's state.
 *
 * @param step the id of the step that holds them
 * @param attributes those of the node's that it holds
 * @param lacking the others
 */
public record View(
    String node, String step, List<Attribute> attributes, List<Attribute> lacking, Kind kind) {
  /** A view with all of the node's attributes. */
  public View(String node, String step, List<Attribute> attributes, Kind kind) {
    this(node, step, attributes, List.of(), kind);
  }

  /** What the step is to the node. */
  public enum Kind {
    /** A table's or an aggregation's own. */
    KEEPER,
    /** A dataset's or a window node's, which is there for queries alone. */
    COPY,
    /** An output's window, which holds what that output needs and no more. */
    BORROWED
  }

  /** Whether a step lets go of rows as time passes. */
  public static boolean forgetsInTime(Step step) {
    if (step instanceof WindowStep window) {
      return window.retain() != null || window.rule().emptiesInTime();
    }
    return (step instanceof TableStep table && table.retain() != null)
        || (step instanceof BucketStep buckets && buckets.retain() != null);
  }
}
