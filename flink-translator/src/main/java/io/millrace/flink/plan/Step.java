package io.millrace.flink.plan;

import io.millrace.spec.graph.ContinuousQuery;
import io.millrace.spec.graph.Schedule;
import io.millrace.spec.graph.TypedNode;
import io.millrace.spec.type.Attribute;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing that the job does. Steps find attributes by name. */
public sealed interface Step {

  /** Made from node names alone, so that a step keeps its state when other nodes are edited. */
  String id();

  /** The ids of the steps that it reads. Unless it has ports, they all give the same attributes. */
  List<String> inputs();

  /** The attributes that it gives, from those that it reads. */
  List<Attribute> output(List<Attribute> input);

  /** Whether it gives events without end, even if all that it reads has ended. */
  default boolean isEndless() {
    return false;
  }

  /** A step that reads one other. */
  sealed interface Unary extends Step {
    String input();

    @Override
    default List<String> inputs() {
      return List.of(input());
    }
  }

  /** A step that waits for time to pass, and so holds state. With no key, it runs on one task. */
  sealed interface Keyed extends Step {
    List<Attribute> key();

    /** Whether the batch that an event comes in is part of its key. */
    default boolean keyedByBatch() {
      return false;
    }

    /** Whether it must see each key's events in order. */
    default boolean needsOrder() {
      return true;
    }

    /**
     * Whether it must know the time of its sources' last event, with which ticks and silences end.
     */
    default boolean needsLastEvent() {
      return false;
    }

    default boolean runsOnOneTask() {
      return key().isEmpty() && !keyedByBatch();
    }
  }

  /** A keyed step that holds no expression, and so can travel in the job graph as it is. */
  sealed interface Single extends Keyed, Unary, Serializable
      permits EmittingStep, Order, RankStep {}

  /** A keyed step with one input or more, each with its own attributes. */
  sealed interface Ported extends Keyed
      permits CallStep,
          ClearingStep,
          DatasetStep,
          FoldStep,
          JoinStep,
          Keeper,
          Lookup,
          MatchStep,
          RecallStep,
          ReduceStep,
          RenewalStep,
          SqlStep,
          Upserts {
    List<Port> ports();

    /** The same step, giving no more than it must to give the wanted attributes. */
    Ported keeping(Predicate<Attribute> wanted);

    /** The attributes that it reads at a port, besides that port's key. */
    Stream<Attribute> reads(int port);

    /** Gives {@code explain} the label and text of each line, the last of which is its state. */
    void describe(BiConsumer<String, String> line);

    @Override
    default List<String> inputs() {
      return ports().stream().map(Port::input).toList();
    }

    @Override
    default List<Attribute> key() {
      return ports().get(0).key();
    }
  }

  /**
   * Reads a source, and decodes the attributes that are {@code kept}.
   *
   * @param rank the source's place among the sources of the spec
   */
  record Read(String id, TypedNode.Source source, int rank, List<Attribute> kept, Purpose purpose)
      implements Step {
    @Override
    public List<String> inputs() {
      return List.of();
    }

    @Override
    public List<Attribute> output(List<Attribute> input) {
      return kept;
    }

    @Override
    public boolean isEndless() {
      return source.isEndless();
    }
  }

  /**
   * Gives a trigger's ticks.
   *
   * @param rank the trigger's place among the triggers of the spec
   * @param schedule null where it fires only at the start
   * @param follows the step on the time of whose events it runs; null for the wall clock
   */
  record Trigger(
      String id, String node, int rank, @Nullable Schedule schedule, @Nullable String follows)
      implements Step, Serializable {
    @Override
    public List<String> inputs() {
      return Stream.ofNullable(follows).toList();
    }

    @Override
    public List<Attribute> output(List<Attribute> input) {
      return List.of(TypedNode.Trigger.TRIGGERED_TIME);
    }

    @Override
    public boolean isEndless() {
      return follows == null && schedule != null;
    }
  }

  /** Gives an event with no attributes for each poll of a read step, just before its rows. */
  record Polls(String id, String input) implements Unary {

    @Override
    public List<Attribute> output(List<Attribute> input) {
      return List.of();
    }
  }

  /** Why a source is read. */
  enum Purpose {
    EVENTS,
    /** To load tables. Its rows have no time, and come before all events. */
    LOAD,
    /** Likewise, where another step reads its events, and counts and rejects its records. */
    LOAD_AGAIN
  }

  /** Does to each event what needs no state, for one node or several. */
  record Compute(String id, String input, List<Action> actions) implements Unary {
    @Override
    public List<Attribute> output(List<Attribute> input) {
      List<Attribute> row = input;
      for (Action action : actions) {
        row = action.output(row);
      }
      return row;
    }
  }

  /** Brings the writers of a node together, and settles ties among their rows. */
  record Merge(String id, List<Branch> branches) implements Step {
    @Override
    public List<String> inputs() {
      return branches.stream().map(Branch::input).toList();
    }

    @Override
    public List<Attribute> output(List<Attribute> input) {
      return input;
    }
  }

  /**
   * One input of a merge.
   *
   * @param writer numbers those that write; outputs that share their batches count as one
   * @param firstCloser is added to the rank of the closes that it brings, so that those of one
   *     instant come writer by writer
   */
  record Branch(String input, int writer, int firstCloser) implements Serializable {
    public Branch closingFrom(int closer) {
      return new Branch(input, writer, closer);
    }
  }

  /**
   * Has Flink SQL run a query. Each input gives its table's columns, and then whether the event has
   * expired if they are changes.
   *
   * @param dated whether each input is in order, so that a row can be dated by the event that
   *     caused it
   */
  record FlinkSql(
      String id,
      List<String> inputs,
      ContinuousQuery query,
      ContinuousQuery.Result result,
      boolean dated)
      implements Step {
    /** Whether its rows have a time. */
    public boolean timed() {
      return query.tables().stream().anyMatch(ContinuousQuery.Table::timed);
    }

    @Override
    public List<Attribute> output(List<Attribute> input) {
      return Stream.concat(
              result.attributes().stream(),
              result.changes() ? Stream.of(Fact.EXPIRED.attribute()) : Stream.empty())
          .toList();
    }
  }

  /** Puts all events in one order. */
  record Order(String id, String input) implements Single {
    @Override
    public List<Attribute> key() {
      return List.of();
    }

    @Override
    public List<Attribute> output(List<Attribute> input) {
      return input;
    }
  }

  /** Hands rows to a sink. */
  record Write(String id, String input, TypedNode.Sink sink) implements Unary {
    @Override
    public List<Attribute> output(List<Attribute> input) {
      return List.of();
    }
  }
}
