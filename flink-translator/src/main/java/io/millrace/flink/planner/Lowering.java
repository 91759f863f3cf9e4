package io.millrace.flink.planner;

import io.millrace.flink.plan.Action;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.Step;
import io.millrace.spec.graph.Events;
import io.millrace.spec.graph.JoinSide;
import io.millrace.spec.graph.Link;
import io.millrace.spec.graph.Selection;
import io.millrace.spec.graph.TypedGraph;
import io.millrace.spec.graph.TypedNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns each node into steps, with no regard yet for speed. */
final class Lowering {
  private final TypedGraph graph;
  private final Predicate<TypedNode.Sink> ordered;
  private final Draft draft = new Draft();
  private final Map<String, TypedNode> nodes = new HashMap<>();
  private final Lowered lowered = new Lowered(draft, nodes);
  private final SourceLowering sources;
  private final ViewLowering views;
  private final ProcessorLowering processors;
  private final FunctionLowering functions;

  private Lowering(TypedGraph graph, Predicate<TypedNode.Sink> ordered) {
    this.graph = graph;
    this.ordered = ordered;
    graph.nodes().forEach(node -> nodes.put(node.name(), node));
    sources = new SourceLowering(graph, draft, nodes, lowered);
    views = new ViewLowering(graph, draft, lowered::flowOf);
    processors = new ProcessorLowering(graph, draft, nodes, views);
    functions =
        new FunctionLowering(
            lowered,
            new ClearingLowering(nodes, lowered::flowOf),
            draft,
            graph.settings().timeZone());
  }

  static Plan apply(TypedGraph graph, Predicate<TypedNode.Sink> ordered) {
    Lowering lowering = new Lowering(graph, ordered);
    List<TypedNode> waiting = new ArrayList<>(graph.running());
    while (!waiting.isEmpty()) {
      TypedNode ready = waiting.stream().filter(lowering::isReady).findFirst().orElseThrow();
      waiting.removeIf(node -> node.name().equals(ready.name()));
      List<Windowed> given = lowering.lower(ready);
      lowering.lowered.add(ready.name(), given);
      lowering.views.apply(ready, given);
    }
    return lowering.draft.plan();
  }

  /** A join need not wait for the rows that it looks up, which is how a loop comes to an end. */
  private boolean isReady(TypedNode node) {
    if (node instanceof TypedNode.Sink sink && !sink.primaryKey().isEmpty() && !keepsAll()) {
      // It must know whether its rows ever end, which may depend on the writers of a table.
      return false;
    }
    Stream<String> awaited =
        node instanceof TypedNode.Table table && table.load() != null
            ? Stream.concat(Link.readBy(node), Stream.of(table.load().node()))
            : Link.readBy(node);
    return awaited.allMatch(input -> lowered.has(input) || isLookedUp(nodes.get(input)));
  }

  /** Whether every table and aggregation has its step. */
  private boolean keepsAll() {
    return graph.nodes().stream()
        .filter(Lowering::isLookedUp)
        .allMatch(node -> lowered.has(node.name()));
  }

  private static boolean isLookedUp(@Nullable TypedNode node) {
    return node instanceof TypedNode.Table || node instanceof TypedNode.Aggregation;
  }

  private List<Windowed> lower(TypedNode node) {
    String name = node.name();
    if (node instanceof TypedNode.Source source) {
      return sources.apply(source);
    }
    if (node instanceof TypedNode.Join join) {
      return gives(name, join(join));
    }
    if (node instanceof TypedNode.Pattern pattern) {
      List<Flow> inputs = Link.readBy(pattern).map(lowered::flowOf).toList();
      return List.of(new PatternLowering(pattern, graph, draft).apply(inputs));
    }
    if (node instanceof TypedNode.Aggregation aggregation) {
      Flow events = draft.count(lowered.flowOf(aggregation.input()), name, Action.Side.IN);
      Flow passed =
          SelectionLowering.select(
                  draft, name, events, new Selection(aggregation.filter(), List.of(), null, null))
              .flow();
      BucketLowering.apply(
          draft,
          aggregation,
          SelectionLowering.onTime(draft, name, passed),
          graph.settings().timeZone());
      return List.of();
    }
    if (node instanceof TypedNode.Table table) {
      TableLowering.apply(draft, table, nodes, lowered::flowOf, sources::loadFrom);
      return List.of();
    }
    if (node instanceof TypedNode.Trigger trigger) {
      Flow followed = trigger.follows() == null ? null : lowered.flowOf(trigger.follows());
      return List.of(Windowed.plain(TriggerLowering.apply(trigger, followed, graph, draft)));
    }
    if (node instanceof TypedNode.Function function) {
      return List.of(Windowed.plain(functions.apply(function)));
    }
    if (node instanceof TypedNode.Channel channel) {
      return gives(name, Windowed.plain(lowered.gather(channel)));
    }
    if (node instanceof TypedNode.SharedWindow window) {
      return gives(
          name, SelectionLowering.select(draft, name, lowered.gather(window), window.selection()));
    }
    if (node instanceof TypedNode.Query query) {
      Flow events = draft.count(lowered.flowOf(query.input()), name, Action.Side.IN);
      return gives(name, SelectionLowering.select(draft, name, events, query.selection()));
    }
    if (node instanceof TypedNode.Processor processor) {
      return processors.apply(processor, lowered.givenBy(processor.input()));
    }
    if (node instanceof TypedNode.Continuous sql) {
      List<Flow> inputs = sql.inputs().stream().map(lowered::flowOf).toList();
      return List.of(Windowed.plain(SqlLowering.apply(draft, sql, inputs)));
    }
    write((TypedNode.Sink) node);
    return List.of();
  }

  private List<Windowed> gives(String node, Windowed events) {
    return List.of(draft.count(events, node, Action.Side.OUT));
  }

  private Windowed join(TypedNode.Join join) {
    boolean givesExpired =
        graph.nodes().stream()
            .anyMatch(
                node ->
                    node instanceof TypedNode.Processor reader
                        && reader.input().equals(join.name())
                        && reader.events() != Events.CURRENT);
    JoinLowering lowering =
        new JoinLowering(
            draft,
            join,
            side ->
                SelectionLowering.enter(
                    draft, join.name(), lowered.givenBy(side.input()), side.selection()),
            givesExpired,
            graph.settings().timeZone());
    JoinLowering.Kept left = keptBy(join.left());
    JoinLowering.Kept right = keptBy(join.right());
    return right != null
        ? lowering.lookUp(0, right)
        : left != null ? lowering.lookUp(1, left) : lowering.streams();
  }

  private JoinLowering.@Nullable Kept keptBy(JoinSide side) {
    if (nodes.get(side.input()) instanceof TypedNode.Aggregation aggregation) {
      return BucketLowering.kept(aggregation);
    }
    return nodes.get(side.input()) instanceof TypedNode.Table table
        ? new JoinLowering.Kept(TableLowering.idOf(table.name()), table.primaryKey(), term -> true)
        : null;
  }

  private void write(TypedNode.Sink sink) {
    UpsertLowering.Written written = UpsertLowering.forSink(draft, sink, lowered.gather(sink));
    Flow flow = draft.count(written.rows(), sink.name(), Action.Side.OUT);
    if (ordered.test(sink)) {
      flow =
          draft.add(
              new Step.Order(draft.id(sink.name(), "order"), flow.step()),
              flow.columns(),
              flow.lineage());
    }
    draft.add(
        new Step.Write(draft.id(sink.name(), "write"), flow.step(), written.sink()),
        flow.columns(),
        flow.lineage());
  }
}
