package io.millrace.flink.planner;

import static java.util.Objects.requireNonNull;

import io.millrace.flink.plan.Action;
import io.millrace.flink.plan.DatasetStep;
import io.millrace.flink.plan.Keeper;
import io.millrace.flink.plan.Lineage;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.Step;
import io.millrace.flink.plan.View;
import io.millrace.flink.plan.WindowStep;
import io.millrace.spec.graph.Events;
import io.millrace.spec.graph.Output;
import io.millrace.spec.graph.Selection;
import io.millrace.spec.graph.TypedGraph;
import io.millrace.spec.graph.TypedNode;
import io.millrace.spec.graph.Window;
import io.millrace.spec.type.Attribute;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Notes where queries find each node's rows, and adds the steps that hold them for no other reader.
 */
final class ViewLowering {
  private final TypedGraph graph;
  private final Draft draft;
  private final Function<String, Flow> sources;

  /** {@code sources} gives what the source with a name does. */
  ViewLowering(TypedGraph graph, Draft draft, Function<String, Flow> sources) {
    this.graph = graph;
    this.draft = draft;
    this.sources = sources;
  }

  /** For a node that has been lowered, and what it gives. */
  void apply(TypedNode node, List<Windowed> given) {
    if (node instanceof TypedNode.Table || node instanceof TypedNode.Aggregation) {
      List<Step> keepers = draft.since(0).stream().filter(Keeper.class::isInstance).toList();
      Keeper keeper = (Keeper) keepers.get(keepers.size() - 1);
      draft.show(new View(node.name(), keeper.id(), keeper.rows(), View.Kind.KEEPER));
    } else if (node instanceof TypedNode.SharedWindow window && holds(window.selection())) {
      window(window, given.get(0));
    } else if (graph.subscriptions().keeps(node.name())) {
      dataset(node.name(), given.get(0).flow());
    }
  }

  /**
   * Offers the window of a query or a processor as one of its outputs runs it, unless that turns
   * events away first.
   *
   * @param steps those of the output
   */
  void borrow(String node, Selection selection, Windowed events, List<Step> steps) {
    for (Step step : holds(selection) ? steps : List.<Step>of()) {
      if (step instanceof WindowStep window
          && window.id().matches("(?s).*:window\\d*")
          && window.emission().gate() == null) {
        draft.show(new View(node, step.id(), events.flow().attributes(), View.Kind.BORROWED));
      }
      if (!(step instanceof Step.Compute compute)
          || compute.actions().stream()
              .anyMatch(action -> action instanceof Action.Filter || action.canReject())) {
        return;
      }
    }
  }

  /** The views of a finished plan: of a node's borrowed ones, that with the most attributes. */
  static List<View> settle(List<View> offered, Plan plan) {
    Map<String, View> views = new LinkedHashMap<>();
    for (View view : offered) {
      View kept = view;
      if (view.kind() == View.Kind.BORROWED) {
        WindowStep step = (WindowStep) plan.step(view.step());
        List<Attribute> shown =
            plan.hostOf(step) == null ? step.shown(plan.inputOf(step)) : List.of();
        if (shown.isEmpty()) {
          continue;
        }
        kept =
            new View(
                view.node(),
                view.step(),
                view.attributes().stream().filter(shown::contains).toList(),
                view.attributes().stream().filter(each -> !shown.contains(each)).toList(),
                view.kind());
      }
      views.merge(
          view.node(),
          kept,
          (first, next) -> next.attributes().size() > first.attributes().size() ? next : first);
    }
    return List.copyOf(views.values());
  }

  private static boolean holds(Selection selection) {
    Window window = selection.window();
    return !(window == null || window instanceof Window.Delay || window instanceof Window.Changes);
  }

  /** A window keeps whole events, and its closed batch, where it is to give them as they expire. */
  private void window(TypedNode.SharedWindow node, Windowed events) {
    Output rows = new Output("", List.of(), List.of(), null, null, null, Output.Mode.PLAIN);
    Site site = new Site(draft, node.name(), rows, false, graph.settings().timeZone());
    Flow held = new WindowLowering(site, events).apply(Events.EXPIRED);
    draft.show(new View(node.name(), held.step(), events.flow().attributes(), View.Kind.COPY));
  }

  private void dataset(String node, Flow rows) {
    List<Set<String>> polls = requireNonNull(graph.subscriptions().datasets().get(node)).polls();
    List<String> reads = new ArrayList<>();
    Map<Integer, Integer> numbers = new TreeMap<>();
    for (int number = 0; number < polls.size(); number++) {
      for (String source : polls.get(number)) {
        reads.add(sources.apply(source).step());
        numbers.put(SourceLowering.rankOf(source, graph), number);
      }
    }
    Step step =
        new DatasetStep(
            draft.id(node, "dataset"),
            PollLowering.before(rows, reads, node, draft),
            numbers,
            rows.attributes());
    draft.add(step, List.of(), Lineage.NONE);
    draft.show(new View(node, step.id(), rows.attributes(), View.Kind.COPY));
  }
}
