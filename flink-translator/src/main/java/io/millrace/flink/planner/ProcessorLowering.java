package io.millrace.flink.planner;

import io.millrace.flink.plan.Action;
import io.millrace.flink.plan.Fact;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.expression.Expressions;
import io.millrace.spec.graph.Events;
import io.millrace.spec.graph.Output;
import io.millrace.spec.graph.TypedGraph;
import io.millrace.spec.graph.TypedNode;
import java.util.List;
import java.util.Map;

/** Turns a processor into the steps up to its window, and those of each output. */
final class ProcessorLowering {
  private final TypedGraph graph;
  private final Draft draft;
  private final Map<String, TypedNode> nodes;
  private final ViewLowering views;

  ProcessorLowering(
      TypedGraph graph, Draft draft, Map<String, TypedNode> nodes, ViewLowering views) {
    this.graph = graph;
    this.draft = draft;
    this.nodes = nodes;
    this.views = views;
  }

  /** A flow for each output, from what the processor's input gives. */
  List<Windowed> apply(TypedNode.Processor processor, Windowed read) {
    if (nodes.get(processor.input()) instanceof TypedNode.Pattern pattern) {
      PatternLowering matches = new PatternLowering(pattern, graph, draft);
      TypedNode.Processor reader = matches.failingInPlace(processor);
      return process(reader, matches.readBy(reader, chosen(read, reader)));
    }
    return process(
        processor,
        nodes.get(processor.input()) instanceof TypedNode.Join ? chosen(read, processor) : read);
  }

  private List<Windowed> process(TypedNode.Processor processor, Windowed read) {
    String name = processor.name();
    Windowed input = SelectionLowering.enter(draft, name, read, processor.selection());
    List<String> targets = processor.outputs().stream().map(Output::to).toList();
    return processor.outputs().stream()
        .map(
            output ->
                new Site(
                    draft,
                    name,
                    output,
                    targets.indexOf(output.to()) != targets.lastIndexOf(output.to()),
                    graph.settings().timeZone()))
        .map(site -> output(processor, site, input))
        .toList();
  }

  private Windowed output(TypedNode.Processor processor, Site site, Windowed input) {
    int before = draft.size();
    Flow rows = new OutputLowering(site, input, processor.events()).apply();
    if (nodes.get(processor.input()) instanceof TypedNode.Query query) {
      views.borrow(query.name(), query.selection(), input, draft.since(before));
    } else {
      views.borrow(processor.name(), processor.selection(), input, draft.since(before));
    }
    return Windowed.plain(rows);
  }

  /**
   * The rows that a processor takes, of a node that marks those which are expired. Rows that close
   * with a window need enter that again only to expire with it.
   */
  private Windowed chosen(Windowed rows, TypedNode.Processor processor) {
    Flow flow = rows.flow();
    if (rows.window() != null) {
      return processor.events() == Events.CURRENT ? Windowed.plain(flow) : rows;
    }
    if (processor.events() == Events.ALL || !flow.facts().containsKey(Fact.EXPIRED)) {
      return rows;
    }
    Expr expired = flow.fact(Fact.EXPIRED);
    return rows.with(
        draft.pass(
            flow,
            new Action.Filter(
                processor.name(),
                processor.events() == Events.EXPIRED ? expired : Expressions.not(expired))));
  }
}
