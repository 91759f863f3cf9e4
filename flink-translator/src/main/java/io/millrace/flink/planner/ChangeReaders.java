package io.millrace.flink.planner;

import io.millrace.spec.graph.ContinuousQuery;
import io.millrace.spec.graph.Events;
import io.millrace.spec.graph.Link;
import io.millrace.spec.graph.Output;
import io.millrace.spec.graph.RateLimit;
import io.millrace.spec.graph.TypedNode;
import java.util.List;

/** Tells what the readers of changes ask of them. */
record ChangeReaders(List<TypedNode> nodes) {

  /** Whether some result would be wrong if an update gave only its new row. */
  boolean needOldRows(String node) {
    return nodes.stream()
        .filter(reader -> Link.readBy(reader).anyMatch(node::equals))
        .anyMatch(this::needsOldRows);
  }

  private boolean needsOldRows(TypedNode reader) {
    if (reader instanceof TypedNode.Processor processor) {
      return processor.events() != Events.CURRENT
          || processor.outputs().stream().anyMatch(ChangeReaders::holdsRows);
    } else if (reader instanceof TypedNode.Channel stream) {
      return needOldRows(stream.name());
    }
    return !(reader instanceof TypedNode.Table || reader instanceof TypedNode.Sink);
  }

  private static boolean holdsRows(Output output) {
    RateLimit limit = output.rateLimit();
    return output.mode() != Output.Mode.PLAIN
        || (limit != null && limit.kind() == RateLimit.Kind.SNAPSHOT);
  }

  /** Whether Flink SQL takes changes, which would go wrong on a row that never came. */
  boolean includeSql() {
    return nodes.stream()
        .anyMatch(
            node ->
                node instanceof TypedNode.Continuous sql
                    && sql.query().tables().stream().anyMatch(ContinuousQuery.Table::changes));
  }
}
