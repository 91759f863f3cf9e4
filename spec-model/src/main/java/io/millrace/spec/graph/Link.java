package io.millrace.spec.graph;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One way by which a node gets what another gives.
 *
 * @param output which of a processor's outputs it starts at; 0 for other nodes
 */
public record Link(String from, int output, String to, Kind kind) {
  /** What the rows are to the node that gets them. */
  public enum Kind {
    INPUT,
    LEFT,
    RIGHT,
    /** A table's first rows. */
    LOAD,
    /** Only their times, on which a trigger runs. */
    TIME
  }

  /** The links that end at a node, in the order of its inputs. */
  public static List<Link> into(TypedNode node) {
    String to = node.name();
    if (node instanceof TypedNode.Join join) {
      return sides(join.left().input(), join.right().input(), to);
    } else if (node instanceof TypedNode.Table table) {
      return Stream.concat(
              Stream.ofNullable(table.load()).map(load -> of(load, to, Kind.LOAD)),
              table.writes().stream().map(write -> of(write.feed(), to, Kind.INPUT)))
          .toList();
    } else if (node instanceof TypedNode.Trigger trigger && trigger.follows() != null) {
      return List.of(new Link(trigger.follows(), 0, to, Kind.TIME));
    } else if (node instanceof TypedNode.Fed fed) {
      return fed.feeds().stream().map(feed -> of(feed, to, Kind.INPUT)).toList();
    } else if (node instanceof TypedNode.Function function && function.work().buffering() != null) {
      return sides(function.inputs().get(0).node(), function.inputs().get(1).node(), to);
    }
    return inputsOf(node).map(from -> new Link(from, 0, to, Kind.INPUT)).toList();
  }

  /** The nodes whose events a node takes, or whose rows it looks up. */
  public static Stream<String> readBy(TypedNode node) {
    return into(node).stream().filter(link -> link.kind() != Kind.LOAD).map(Link::from);
  }

  /** The names of some nodes, and of all that lead to them. */
  public static Set<String> upstream(List<TypedNode> nodes, Collection<String> ends) {
    Map<String, List<Link>> into =
        nodes.stream().collect(Collectors.toMap(TypedNode::name, Link::into));
    Set<String> reached = new HashSet<>(ends);
    for (Deque<String> open = new ArrayDeque<>(ends); !open.isEmpty(); ) {
      into.getOrDefault(open.remove(), List.of()).stream()
          .map(Link::from)
          .filter(reached::add)
          .forEach(open::add);
    }
    return reached;
  }

  private static Stream<String> inputsOf(TypedNode node) {
    if (node instanceof TypedNode.Pattern pattern) {
      return pattern.inputs().stream().map(TypedNode.PatternInput::node);
    } else if (node instanceof TypedNode.Aggregation aggregation) {
      return Stream.of(aggregation.input());
    } else if (node instanceof TypedNode.Continuous sql) {
      return sql.inputs().stream();
    } else if (node instanceof TypedNode.Function function) {
      return function.work() instanceof Work.Union union
          ? union.feeds().stream().map(Feed::node)
          : function.inputs().stream().map(FunctionInput::node);
    } else if (node instanceof TypedNode.Query query) {
      return Stream.of(query.input());
    }
    return node instanceof TypedNode.Processor processor
        ? Stream.of(processor.input())
        : Stream.empty();
  }

  private static List<Link> sides(String left, String right, String to) {
    return List.of(new Link(left, 0, to, Kind.LEFT), new Link(right, 0, to, Kind.RIGHT));
  }

  private static Link of(Feed feed, String to, Kind kind) {
    return new Link(feed.node(), feed.output(), to, kind);
  }
}
