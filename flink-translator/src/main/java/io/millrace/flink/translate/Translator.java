package io.millrace.flink.translate;

import static io.millrace.flink.translate.Operators.add;
import static io.millrace.flink.translate.Operators.chain;
import static io.millrace.flink.translate.Operators.union;
import static java.util.Objects.requireNonNull;

import io.millrace.connectors.Polling;
import io.millrace.connectors.SinkSettings;
import io.millrace.connectors.SourceConnector;
import io.millrace.connectors.SourceField;
import io.millrace.connectors.SourceSettings;
import io.millrace.connectors.Timing;
import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.event.EventBlockType;
import io.millrace.flink.continuous.QueryJob;
import io.millrace.flink.logic.Marking;
import io.millrace.flink.logic.Program;
import io.millrace.flink.operator.BlockOperator;
import io.millrace.flink.operator.BranchOperator;
import io.millrace.flink.operator.ComputeOperator;
import io.millrace.flink.operator.KeyedOperator;
import io.millrace.flink.operator.LastRowsOperator;
import io.millrace.flink.operator.ReadOperator;
import io.millrace.flink.operator.RejectCollector;
import io.millrace.flink.operator.TimeOfRow;
import io.millrace.flink.plan.Action;
import io.millrace.flink.plan.Host;
import io.millrace.flink.plan.Owners;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.RankStep;
import io.millrace.flink.plan.Step;
import io.millrace.flink.trigger.FollowOperator;
import io.millrace.flink.trigger.WallTicks;
import io.millrace.flink.upgrade.SavedManifest;
import io.millrace.flink.upgrade.StatePlan;
import io.millrace.spec.graph.Endpoint;
import io.millrace.spec.graph.Poll;
import io.millrace.spec.graph.SourceTime;
import io.millrace.spec.graph.TypedGraph;
import io.millrace.spec.graph.TypedNode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.StreamFilter;
import org.jspecify.annotations.Nullable;

/** Adds the steps of a plan to a job, one after another. */
public final class Translator {
  /** With state on disk, the most keys that each task of a step keeps in memory. */
  static final ConfigOption<Integer> KEYS_IN_MEMORY =
      ConfigOptions.key("millrace.state.keys-in-memory").intType().defaultValue(1_000_000);

  private final StreamExecutionEnvironment env;
  private final TypedGraph graph;
  private final Plan plan;
  private final StatePlan state;
  private final Endpoints endpoints;
  private final KeyedTranslator keyed;
  private final Map<String, Integer> paceGroups;
  private final String job = UUID.randomUUID().toString();
  private final long start = System.currentTimeMillis();
  private final Map<String, DataStream<EventBlock>> streams = new HashMap<>();
  private final Map<String, DataStream<EventBlock>> clocks = new HashMap<>();
  private final List<DataStream<EventBlock>> rejects = new ArrayList<>();
  private final Map<Step.Read, SourceConnector.Input> inputs = new LinkedHashMap<>();

  /** Finds the plan's inputs, so that a missing one shows before any sink is touched. */
  public Translator(
      StreamExecutionEnvironment env,
      TypedGraph graph,
      Plan plan,
      StatePlan state,
      Endpoints endpoints) {
    this.state = state;
    this.env = env;
    this.graph = graph;
    this.plan = plan;
    this.endpoints = endpoints;
    this.keyed =
        new KeyedTranslator(
            env,
            plan,
            new Setups(plan, graph.settings().timeZone()),
            new Owners(graph),
            this::inputOf,
            id -> requireNonNull(clocks.get(id)));
    this.paceGroups = plan.paceGroups();
    for (Step step : plan.steps()) {
      if (step instanceof Step.Read read) {
        inputs.put(read, open(read));
      }
    }
  }

  /** The fingerprint of each source's input, by the source's name. */
  public Map<String, String> fingerprints() {
    Map<String, String> fingerprints = new LinkedHashMap<>();
    inputs.forEach((read, input) -> fingerprints.put(read.source().name(), input.fingerprint()));
    return fingerprints;
  }

  /** Adds every step, and sends the rejects of all to one sink. */
  public void translate(Endpoint rejectsSink, SinkSettings.Run run) {
    List<Endpoint> sinks = new ArrayList<>(List.of(rejectsSink));
    graph.nodes().stream()
        .filter(TypedNode.Sink.class::isInstance)
        .forEach(sink -> sinks.add(((TypedNode.Sink) sink).endpoint()));
    SinkWriter writer = new SinkWriter(endpoints, sinks, run);
    Labels labels = new Labels(env, graph, plan, state);
    for (Step step : plan.inJobOrder()) {
      Host host = plan.hostOf(step);
      if (step instanceof Step.Write write) {
        writer.write(inputOf(write), write.sink(), plan.inputOf(write), plan.isEndless(write));
      } else if (host != null) {
        host(host);
      } else {
        streams.put(step.id(), translate(step));
      }
      labels.apply(
          host == null ? step.id() : host.id(), host == null ? List.of(step) : host.members());
    }
    Map<Integer, SourceConnector.Positions> positions = new HashMap<>();
    inputs.forEach((read, input) -> positions.put(read.rank(), input.positions()));
    DataStream<EventBlock> collected =
        add(
                union(rejects),
                "rejects",
                new RejectCollector(
                    graph.nodes().stream().map(TypedNode::name).toList(),
                    positions,
                    endpoints.surroundings()),
                1)
            .forceNonParallel()
            // Chained to a lone reader, it would be saved with that one's maximum parallelism.
            .startNewChain()
            .filter(new SavedManifest(state.manifest()))
            .uid("manifest")
            .name("manifest")
            .forceNonParallel();
    labels.pass();
    writer.write(
        collected,
        "(rejects)",
        rejectsSink,
        RejectCollector.ATTRIBUTES,
        List.of(),
        Set.of("record"),
        plan.isEndless());
    labels.applyToRejects();
  }

  private DataStream<EventBlock> translate(Step step) {
    if (step instanceof Step.Read read) {
      return read(read);
    }
    if (step instanceof Step.Polls polls) {
      return ((SingleOutputStreamOperator<EventBlock>) inputOf(polls))
          .getSideOutput(ReadOperator.POLLS);
    }
    if (step instanceof Step.Trigger trigger) {
      return checked(ticks(trigger), trigger, trigger.node());
    }
    if (step instanceof Step.Compute compute) {
      return compute(compute);
    }
    if (step instanceof Step.FlinkSql sql) {
      return QueryJob.add(
          env,
          sql,
          IntStream.range(0, sql.inputs().size()).mapToObj(i -> inputOf(sql, i)).toList());
    }
    return step instanceof Step.Merge merge ? merge(merge) : keyed((Step.Keyed) step);
  }

  private SourceConnector.Input open(Step.Read step) {
    TypedNode.Source source = step.source();
    ZoneId zone = graph.settings().timeZone();
    List<SourceField> fields =
        source.attributes().stream()
            .map(field -> Endpoints.field(field, step.kept().contains(field.attribute())))
            .toList();
    Timing timing =
        source.time() instanceof SourceTime.FromEvent time
            ? new Timing.FromRow(
                TimeOfRow.of(time.value(), step.kept(), zone), time.tolerance(), time.idle())
            : source.time() instanceof SourceTime.Arrival
                ? new Timing.Arrival()
                : new Timing.None(step.purpose() != Step.Purpose.EVENTS);

    return endpoints
        .source(source.endpoint())
        .open(
            new SourceSettings(
                source.name(),
                step.rank(),
                endpoints.options(source.endpoint()),
                fields,
                timing,
                zone,
                paceGroupOf(step),
                source.poll() == null || step.purpose() != Step.Purpose.EVENTS
                    ? null
                    : new Polling(
                        source.poll() instanceof Poll.Every every ? every.millis() : null)));
  }

  private @Nullable String paceGroupOf(Step source) {
    Integer group = paceGroups.get(source.id());
    return group == null ? null : job + "/" + group;
  }

  private DataStream<EventBlock> ticks(Step.Trigger step) {
    if (step.follows() == null) {
      return env.fromSource(
              WallTicks.source(step, start, paceGroupOf(step)),
              WatermarkStrategy.noWatermarks(),
              step.node(),
              EventBlockType.INSTANCE)
          .uid(step.id())
          .setParallelism(1);
    }
    List<DataStream<EventBlock>> met = new ArrayList<>();
    for (String source : plan.metBy(step)) {
      met.add(
          chain(
              requireNonNull(streams.get(source)),
              step.id() + ":meets:" + source,
              new StreamFilter<>(block -> false)));
    }
    return requireNonNull(streams.get(step.follows()))
        .connect(union(met))
        .transform(step.id(), EventBlockType.INSTANCE, new FollowOperator(step))
        .uid(step.id())
        .setParallelism(1);
  }

  private DataStream<EventBlock> read(Step.Read step) {
    SourceConnector.Input input = requireNonNull(inputs.get(step));
    int readers = Math.min(env.getParallelism(), Math.max(1, input.parts()));
    DataStream<EventBlock> records = input.origin().addTo(env, step.id(), readers);
    return step.purpose() == Step.Purpose.LOAD_AGAIN
        ? chain(
            records,
            step.id() + ":check",
            new StreamFilter<>(block -> block.content() == EventBlock.Content.EVENTS))
        : rejecting(checked(records, step, step.source().name()));
  }

  private SingleOutputStreamOperator<EventBlock> checked(
      DataStream<EventBlock> records, Step step, String node) {
    boolean clocked =
        plan.steps().stream().anyMatch(reader -> plan.clocksOf(reader).contains(step.id()));
    SingleOutputStreamOperator<EventBlock> events =
        chain(records, step.id() + ":check", new ReadOperator(node, clocked));
    if (clocked) {
      clocks.put(step.id(), events.getSideOutput(ReadOperator.CLOCK));
    }
    return events;
  }

  private DataStream<EventBlock> compute(Step.Compute step) {
    SingleOutputStreamOperator<EventBlock> rows =
        chain(
            inputOf(step),
            step.id(),
            new ComputeOperator(Program.of(step, plan.inputOf(step), graph.settings().timeZone())));

    return step.actions().stream().anyMatch(Action::canReject) ? rejecting(rows) : rows;
  }

  private DataStream<EventBlock> merge(Step.Merge step) {
    List<DataStream<EventBlock>> branches = new ArrayList<>();
    for (Step.Branch branch : step.branches()) {
      int index = branches.size();
      branches.add(
          chain(
              inputOf(step, index),
              step.id() + ":" + index,
              new BranchOperator(new Marking(branch, index, null))));
    }
    return union(branches);
  }

  private DataStream<EventBlock> keyed(Step.Keyed step) {
    SingleOutputStreamOperator<EventBlock> rows = keyed.translate(step);
    return step instanceof RankStep || step instanceof Step.Order ? rows : rejecting(rows);
  }

  private void host(Host host) {
    SingleOutputStreamOperator<EventBlock> rows = keyed.translate(host);
    rejects.add(rows.getSideOutput(BlockOperator.REJECTS));
    for (int exit = 0; exit < host.exits().size(); exit++) {
      streams.put(
          host.exits().get(exit).id(),
          exit == 0 ? rows : rows.getSideOutput(KeyedOperator.side(exit)));
    }
  }

  private DataStream<EventBlock> inputOf(Step step, int index) {
    String input = step.inputs().get(index);
    DataStream<EventBlock> events = requireNonNull(streams.get(input));
    return plan.outlasts(step, input)
        ? chain(events, step.id() + ":last:" + index, new LastRowsOperator())
        : events;
  }

  private DataStream<EventBlock> inputOf(Step.Unary step) {
    return requireNonNull(streams.get(step.input()));
  }

  private DataStream<EventBlock> rejecting(SingleOutputStreamOperator<EventBlock> rows) {
    rejects.add(rows.getSideOutput(BlockOperator.REJECTS));
    return rows;
  }
}
