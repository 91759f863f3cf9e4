package io.millrace.flink.planner;

import io.millrace.flink.plan.Action;
import io.millrace.flink.plan.AggregateStep;
import io.millrace.flink.plan.Emission;
import io.millrace.flink.plan.HiddenNames;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.Port;
import io.millrace.flink.plan.RankStep;
import io.millrace.flink.plan.Sorting;
import io.millrace.flink.plan.Step;
import io.millrace.flink.plan.View;
import io.millrace.flink.plan.WindowStep;
import io.millrace.spec.expression.Column;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.graph.SourceTime;
import io.millrace.spec.type.Attribute;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Drops each attribute as soon as nothing further on reads it, working back from the sinks. It
 * never changes what comes out: an expression that can fail is kept even if its value is not read,
 * and a node that can reject an event as it comes in still gets all of it, for the reject to show.
 */
final class Pruning {
  private Pruning() {}

  static Plan apply(Plan plan, List<View> views) {
    Map<String, Set<String>> wanted = new HashMap<>();
    for (View view : views) {
      if (view.kind() == View.Kind.COPY) {
        wanted.put(
            view.step(),
            view.attributes().stream().map(Attribute::name).collect(Collectors.toSet()));
      }
    }
    Map<String, Step> byId =
        plan.steps().stream().collect(Collectors.toMap(Step::id, step -> step));
    Deque<Step> pruned = new ArrayDeque<>();
    for (int i = plan.steps().size() - 1; i >= 0; i--) {
      Step step = plan.steps().get(i);
      Set<String> names = new HashSet<>(wanted.getOrDefault(step.id(), Set.of()));
      if (step instanceof Step.FlinkSql) {
        // Its inputs give nothing but what it reads.
        for (String input : step.inputs()) {
          wanted.put(
              input,
              plan.outputOf(input).stream().map(Attribute::name).collect(Collectors.toSet()));
        }
        pruned.addFirst(step);
        continue;
      }
      if (step instanceof Step.Ported ported) {
        pruned.addFirst(prune(ported, names, wanted));
        continue;
      }
      pruned.addFirst(
          step instanceof Step.Compute compute
              ? prune(
                  compute, plan.inputOf(step), position -> finishes(compute, position, byId), names)
              : prune(step, names));
      step.inputs()
          .forEach(input -> wanted.computeIfAbsent(input, id -> new HashSet<>()).addAll(names));
    }
    return new Plan(List.copyOf(pruned));
  }

  /** Prunes a step to the names wanted of it, and notes what it wants at each port. */
  private static Step prune(Step.Ported step, Set<String> names, Map<String, Set<String>> wanted) {
    Step.Ported kept = step.keeping(attribute -> names.contains(attribute.name()));
    for (int i = 0; i < kept.ports().size(); i++) {
      Port port = kept.ports().get(i);
      Set<String> there = wanted.computeIfAbsent(port.input(), id -> new HashSet<>());
      Stream.concat(port.key().stream(), kept.reads(i)).map(Attribute::name).forEach(there::add);
    }
    return kept;
  }

  /** Prunes a step to the names wanted of it, and changes those to the names that it wants. */
  private static Step prune(Step step, Set<String> names) {
    if (step instanceof Step.Read read) {
      if (read.source().time() instanceof SourceTime.FromEvent time) {
        want(time.value(), names);
        if (read.source().live()) {
          // It can reject an event for its date, and the reject shows all of it.
          read.kept().forEach(attribute -> names.add(attribute.name()));
        }
      }
      return new Step.Read(
          read.id(), read.source(), read.rank(), among(read.kept(), names), read.purpose());
    }
    Predicate<Attribute> wanted = attribute -> names.contains(attribute.name());
    if (step instanceof WindowStep window) {
      Emission emission = window.emission().keeping(wanted);
      wantOnly(
          Stream.of(
                  window.keys().all().stream(),
                  window.rule().operands().stream(),
                  emission.operands())
              .flatMap(some -> some),
          names);
      return new WindowStep(
          window.id(),
          window.input(),
          window.node(),
          window.keys(),
          window.rule(),
          window.retain(),
          emission,
          window.lineage());
    }
    if (step instanceof AggregateStep aggregate) {
      Emission emission = aggregate.emission().keeping(wanted);
      wantOnly(Stream.concat(aggregate.key().stream(), emission.operands()), names);
      return new AggregateStep(
          aggregate.id(),
          aggregate.input(),
          aggregate.node(),
          aggregate.keys(),
          aggregate.schedule(),
          emission);
    }
    if (step instanceof RankStep rank) {
      List<Attribute> carried = among(rank.carried(), names);
      wantOnly(
          Stream.of(
                  carried.stream(), rank.key().stream(), rank.by().stream().map(Sorting::attribute))
              .flatMap(some -> some),
          names);
      return new RankStep(
          rank.id(),
          rank.input(),
          rank.key(),
          rank.by(),
          rank.offset(),
          rank.limit(),
          rank.last(),
          carried);
    }
    if (step instanceof Step.Trigger || step instanceof Step.Polls) {
      names.clear();
    }
    if (step instanceof Step.Write write) {
      wantOnly(write.sink().shape().attributes().stream(), names);
    }
    return step;
  }

  /**
   * Prunes a compute step likewise.
   *
   * @param finishing whether the action at a position {@linkplain #finishes finishes} a keyed
   *     step's rows
   */
  private static Step prune(
      Step.Compute step, List<Attribute> input, IntPredicate finishing, Set<String> names) {
    List<List<Attribute>> rows = new ArrayList<>(List.of(input));
    step.actions().forEach(action -> rows.add(action.output(rows.get(rows.size() - 1))));
    Deque<Action> actions = new ArrayDeque<>();
    for (int i = step.actions().size() - 1; i >= 0; i--) {
      Action action = step.actions().get(i);
      if (action instanceof Action.Project project) {
        boolean last =
            actions.stream()
                .noneMatch(
                    later -> later instanceof Action.Project || later instanceof Action.Unnest);
        List<Column> columns =
            project.columns().stream()
                .filter(column -> names.contains(column.name()) || Action.Project.canReject(column))
                .toList();
        if (last && columns.stream().anyMatch(column -> !names.contains(column.name()))) {
          // What is kept only because it can fail goes no further.
          actions.addLast(
              new Action.Project(
                  project.node(), among(rows.get(i + 1), names).stream().map(Column::of).toList()));
        }
        names.clear();
        columns.forEach(column -> want(column.value(), names));
        action = new Action.Project(project.node(), columns, project.gate());
      } else if (action instanceof Action.Unnest unnest) {
        List<Attribute> kept = among(unnest.kept(), names);
        wantOnly(Stream.concat(kept.stream(), Stream.of(unnest.array())), names);
        action = new Action.Unnest(unnest.node(), kept, unnest.array(), unnest.element());
      } else if (action instanceof Action.Filter filter) {
        want(filter.condition(), names);
      } else if (action instanceof Action.Reject reject) {
        want(reject.condition(), names);
      }
      if (action.canReject() && !finishing.test(i)) {
        rows.get(i).stream()
            .map(Attribute::name)
            .filter(name -> !HiddenNames.isHidden(name))
            .forEach(names::add);
      }
      actions.addFirst(action);
    }
    return new Step.Compute(step.id(), step.input(), List.copyOf(actions));
  }

  /**
   * Whether an action belongs to the first node that makes rows from those of a window, a join or a
   * pattern. A reject there shows only what that node reads, so that no more is shuffled and held.
   */
  private static boolean finishes(Step.Compute step, int position, Map<String, Step> byId) {
    String node = step.actions().get(position).node();
    List<Action> earlier = new ArrayList<>(step.actions().subList(0, position));
    Step before = byId.get(step.input());
    while (before instanceof Step.Compute compute) {
      earlier.addAll(compute.actions());
      before = byId.get(compute.input());
    }
    return before instanceof Step.Keyed
        && earlier.stream()
            .allMatch(action -> action instanceof Action.Count || action.node().equals(node));
  }

  private static List<Attribute> among(List<Attribute> attributes, Set<String> names) {
    return attributes.stream().filter(attribute -> names.contains(attribute.name())).toList();
  }

  private static void want(Expr expr, Set<String> names) {
    expr.walk()
        .filter(Expr.Ref.class::isInstance)
        .forEach(ref -> names.add(((Expr.Ref) ref).name()));
  }

  private static void wantOnly(Stream<Attribute> attributes, Set<String> names) {
    names.clear();
    attributes.forEach(attribute -> names.add(attribute.name()));
  }
}
