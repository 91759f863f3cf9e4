package io.millrace.flink.planner;

import static java.util.Objects.requireNonNull;

import io.millrace.flink.plan.Action;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.Step;
import io.millrace.spec.graph.Feed;
import io.millrace.spec.graph.TypedNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What the nodes that have been lowered give to their readers. */
final class Lowered {
  private final Draft draft;
  private final Map<String, TypedNode> nodes;

  /** A flow for each output of a processor, and one for any other node that gives events. */
  private final Map<String, List<Windowed>> given = new HashMap<>();

  Lowered(Draft draft, Map<String, TypedNode> nodes) {
    this.draft = draft;
    this.nodes = nodes;
  }

  void add(String node, List<Windowed> outputs) {
    given.put(node, outputs);
  }

  boolean has(String node) {
    return given.containsKey(node);
  }

  Windowed givenBy(String node) {
    return requireNonNull(given.get(node)).get(0);
  }

  Flow flowOf(String node) {
    return givenBy(node).flow();
  }

  Flow flowOf(Feed feed) {
    return requireNonNull(given.get(feed.node())).get(feed.output()).flow();
  }

  /** The rows that a node's writers give it. */
  Flow gather(TypedNode.Fed node) {
    Set<Fact> facts = new TreeSet<>();
    node.feeds().forEach(feed -> facts.addAll(flowOf(feed).facts().keySet()));
    List<Flow> flows = new ArrayList<>();
    for (Feed feed : node.feeds()) {
      Flow flow = flowOf(feed);
      for (Fact fact : facts) {
        flow = flow.with(fact, flow.fact(fact));
      }
      flow =
          draft.project(
              draft.count(flow, node.name(), Action.Side.IN), node.name(), feed.columns());
      flows.add(flow);
    }
    List<String> writers = node.feeds().stream().map(Feed::node).toList();
    return flows.size() == 1
        ? flows.get(0)
        : draft.add(
            new Step.Merge(
                draft.id(node.name(), "merge"),
                SharedBatches.of(Ties.branches(writers, flows), node.feeds(), nodes)),
            flows.get(0).columns(),
            Ties.lineage(writers, flows));
  }
}
