package io.millrace.flink.planner;

import static java.util.Objects.requireNonNull;

import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.Lineage;
import io.millrace.flink.plan.Step;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.expression.Expressions;
import io.millrace.spec.graph.Link;
import io.millrace.spec.graph.Poll;
import io.millrace.spec.graph.SourceTime;
import io.millrace.spec.graph.TypedGraph;
import io.millrace.spec.graph.TypedNode;
import io.millrace.spec.type.Attribute;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns a source into the steps that read it, for its events or to load tables. */
final class SourceLowering {
  private final TypedGraph graph;
  private final Draft draft;
  private final Map<String, TypedNode> nodes;
  private final Lowered lowered;

  /** The rows of the sources that load tables. */
  private final Map<String, Flow> loads = new HashMap<>();

  SourceLowering(TypedGraph graph, Draft draft, Map<String, TypedNode> nodes, Lowered lowered) {
    this.graph = graph;
    this.draft = draft;
    this.nodes = nodes;
    this.lowered = lowered;
  }

  /** Its events, unless it only loads tables. */
  List<Windowed> apply(TypedNode.Source source) {
    boolean untimed = source.time() instanceof SourceTime.None || source.hasRecordTime();
    if (untimed && onlyLoads(source)) {
      loads.put(source.name(), read(source.untimed(), Step.Purpose.LOAD));
      return List.of();
    }
    return List.of(Windowed.plain(read(source, Step.Purpose.EVENTS)));
  }

  private boolean onlyLoads(TypedNode.Source source) {
    return !graph.subscriptions().keeps(source.name())
        && graph.nodes().stream()
            .anyMatch(
                node ->
                    node instanceof TypedNode.Table table
                        && table.load() != null
                        && table.load().node().equals(source.name()))
        && graph.running().stream().flatMap(Link::readBy).noneMatch(source.name()::equals);
  }

  /**
   * Where a source's events are wanted too, it is read twice, since loaded rows come before them. A
   * dataset is not, since two reads could differ.
   */
  Flow loadFrom(String name, TypedNode.Table table) {
    TypedNode.Source source = (TypedNode.Source) requireNonNull(nodes.get(name));
    if (source.poll() != null && !loads.containsKey(name)) {
      Flow rows = lowered.flowOf(name);
      List<String> polled = source.poll() instanceof Poll.Every ? List.of(rows.step()) : List.of();
      // A poll's row also replaces the one that another writer has given its key.
      boolean contested = !table.primaryKey().isEmpty() && !table.writes().isEmpty();
      return PollLowering.renew(draft, table.name(), rows, polled, contested);
    }
    return loads.computeIfAbsent(name, any -> read(source.untimed(), Step.Purpose.LOAD_AGAIN));
  }

  /** A source's place among the sources of the spec. */
  static int rankOf(String source, TypedGraph graph) {
    return graph.nodes().stream()
        .filter(TypedNode.Source.class::isInstance)
        .map(TypedNode::name)
        .toList()
        .indexOf(source);
  }

  private Flow read(TypedNode.Source source, Step.Purpose purpose) {
    if (source.changes() == null) {
      return records(source, purpose);
    }
    ChangeLowering changes = new ChangeLowering(source, source.changes());
    return changes.apply(
        draft, records(changes.asRead(), purpose), purpose, new ChangeReaders(graph.nodes()));
  }

  private Flow records(TypedNode.Source source, Step.Purpose purpose) {
    int rank = rankOf(source.name(), graph);
    List<Attribute> attributes =
        source.attributes().stream().map(TypedNode.SourceAttribute::attribute).toList();
    Flow flow =
        draft.add(
            new Step.Read(
                draft.id(source.name(), purpose == Step.Purpose.LOAD_AGAIN ? "load" : "read"),
                source,
                rank,
                attributes,
                purpose),
            List.of(),
            Lineage.NONE);
    if (source.time() instanceof SourceTime.FromEvent time && time.tolerance() != null) {
      // A source moves a late event's time and leaves its row alone, so the two tell the story.
      flow = flow.with(Fact.OWN_TIME, time.value());
      if (!time.admitLate()) {
        flow = flow.with(Fact.LATE, Expressions.lessThan(time.value(), Expr.Context.EVENT_TIME));
      }
    }
    return flow;
  }
}
