package io.millrace.flink.upgrade;

import static java.util.Objects.requireNonNull;

import io.millrace.flink.logic.Setup;
import io.millrace.flink.plan.DatasetStep;
import io.millrace.flink.plan.Digest;
import io.millrace.flink.plan.Host;
import io.millrace.flink.plan.Lookup;
import io.millrace.flink.plan.Owners;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.RankStep;
import io.millrace.flink.plan.Step;
import io.millrace.spec.graph.Endpoint;
import io.millrace.spec.graph.TypedGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The state of a plan: its manifest, and the mark that ends the uid of each operator. An operator
 * whose state no longer fits so gets a new uid, and Flink never hands it bytes that it would
 * misread.
 */
public final class StatePlan {
  /** Stands for the sink of the rejects, as an id and as a node. */
  public static final String REJECTS = "settings.rejects";

  /** Flink's maximum parallelism, unless the settings give another. */
  public static final int DEFAULT_SHARDS = 128;

  private static final Pattern OUTPUTS_WINDOW = Pattern.compile("(?s)>.*:(window|aggregate)\\d*");

  private final Map<String, Integer> twinsByName = new HashMap<>();
  private final Owners owners;
  private final Cohorts cohorts;
  private final Map<String, String> marks;
  private final Map<String, String> names = new HashMap<>();
  private final List<Holding> holdings = new ArrayList<>();

  /** {@code setups} gives the setup of a keyed step, or if a step is hosted, that of its host. */
  public StatePlan(TypedGraph graph, Plan plan, Function<Step, Setup> setups) {
    this.owners = new Owners(graph);
    this.cohorts = new Cohorts(plan);
    Set<String> paced = plan.paceGroups().keySet();
    Map<String, String> layouts = new HashMap<>();
    Map<String, Setup> hosts = new HashMap<>();
    for (Step step : plan.inJobOrder()) {
      if (plan.hostOf(step) != null || step instanceof Step.Keyed) {
        Setup setup = setups.apply(step);
        hosts.put(step.id(), setup);
        layouts.put(cohorts.unitOf(step), setup.layout());
        if (plan.hostOf(step) == null) {
          nameByContent(step, setup.layout());
        }
      } else {
        layoutOf(step, paced).ifPresent(layout -> layouts.put(step.id(), layout));
      }
    }
    Endpoint rejects = graph.settings().rejects();
    String ofRejects = rejects == null ? "default" : Layouts.ofSink(rejects);
    layouts.put(REJECTS, ofRejects);
    marks = cohorts.marks(layouts, this::nameOf);
    for (Step step : plan.inJobOrder()) {
      Host host = plan.hostOf(step);
      String layout = layouts.get(step.id());
      if (host != null) {
        list(host, requireNonNull(hosts.get(step.id())));
      } else if (layout != null) {
        holdings.add(
            new Holding(nameOf(step.id()), owners.of(step), kindOf(step), layout, mark(step.id())));
      }
    }
    holdings.add(
        new Holding(
            REJECTS,
            REJECTS,
            rejects == null ? Holding.Kind.NOTHING : Layouts.kindOfSink(rejects),
            ofRejects,
            mark(REJECTS)));
    holdings.add(Holding.ofSetting(StateManifest.BACKEND, graph.settings().state().name()));
    holdings.add(
        Holding.ofSetting(
            StateManifest.SHARDS,
            graph.settings().flink().getOrDefault(StateManifest.SHARDS, "" + DEFAULT_SHARDS)));
  }

  /**
   * The outputs of a processor see the same events, so their windows differ only in their layouts.
   * Named after that, a window outlasts a change of its output's target or place.
   */
  private void nameByContent(Step step, String layout) {
    String owner = owners.of(step);
    Matcher ofOutput = OUTPUTS_WINDOW.matcher(step.id().substring(owner.length()));
    if (ofOutput.matches()) {
      String name = owner + ":" + ofOutput.group(1) + Holding.CONTENT + Digest.hexOf(layout);
      int twins = twinsByName.merge(name, 1, Integer::sum);
      names.put(step.id(), name + "." + twins);
    }
  }

  private String nameOf(String id) {
    return names.getOrDefault(id, id);
  }

  public StateManifest manifest() {
    return new StateManifest(holdings);
  }

  /** The final uid of an operator that a step, a host or {@link #REJECTS} has added. */
  public String uidOf(String id, String given) {
    return given.replace(id, nameOf(id)) + (marks.containsKey(id) ? "#" + mark(id) : "");
  }

  private String mark(String id) {
    return requireNonNull(marks.get(id));
  }

  private static Optional<String> layoutOf(Step step, Set<String> paced) {
    if (step instanceof Step.Read read) {
      return Optional.of(Layouts.of(read, paced.contains(step.id())));
    } else if (step instanceof Step.Trigger trigger) {
      return Optional.of(Layouts.of(trigger));
    } else if (step instanceof Step.FlinkSql sql) {
      return Optional.of(Layouts.of(sql));
    }
    return step instanceof Step.Write write
        ? Optional.of(Layouts.ofSink(write.sink().endpoint()))
        : Optional.empty();
  }

  private Holding.Kind kindOf(Step step) {
    if (step instanceof Step.Write write) {
      return Layouts.kindOfSink(write.sink().endpoint());
    } else if (step.inputs().isEmpty() || step instanceof Step.Trigger) {
      return Cohorts.isReference(step) ? Holding.Kind.NOTHING : Holding.Kind.PROGRESS;
    } else if (step instanceof DatasetStep) {
      // The next poll brings it again.
      return Holding.Kind.NOTHING;
    }
    return step instanceof Step.Order || step instanceof RankStep
        ? Holding.Kind.WAITING
        : Holding.Kind.STATE;
  }

  /**
   * A host goes on when lookups and writers come and go, so each of those is a piece of its own.
   */
  private void list(Host host, Setup setup) {
    String mark = mark(host.id());
    for (Step member : host.members()) {
      if (member instanceof Step.Keyed && !(member instanceof Lookup)) {
        holdings.add(
            new Holding(member.id(), owners.of(member), Holding.Kind.STATE, setup.layout(), mark));
      }
    }
    for (int i = 0; i < host.entrances().size(); i++) {
      Host.Entrance entrance = host.entrances().get(i);
      String layout = setup.inlets().get(i).layout();
      holdings.add(
          new Holding(
              entrance.name(),
              owners.of(Objects.requireNonNullElse(entrance.writer(), entrance.member().id())),
              Holding.Kind.WAITING,
              layout,
              mark + Digest.hexOf(layout)));
    }
  }
}
