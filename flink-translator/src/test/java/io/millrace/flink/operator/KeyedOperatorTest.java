package io.millrace.flink.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.flink.plan.AggregateStep;
import io.millrace.flink.plan.Aggregation;
import io.millrace.flink.plan.Emission;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.Grid;
import io.millrace.flink.plan.Keys;
import io.millrace.flink.plan.Lineage;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.Step;
import io.millrace.flink.plan.WindowStep;
import io.millrace.flink.row.Rows;
import io.millrace.spec.expression.AggregateFunction;
import io.millrace.spec.graph.Events;
import io.millrace.spec.type.Attribute;
import io.millrace.spec.type.Type;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.flink.table.data.TimestampData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyedOperatorTest {
  private static final Attribute KEY = new Attribute("key", Type.Scalar.STRING);
  private static final Attribute VALUE = new Attribute("value", Type.Scalar.LONG);
  private static final List<Attribute> INPUT = List.of(KEY, VALUE);
  private static final List<Aggregation> SUM_AND_MAX =
      List.of(
          new Aggregation(
              AggregateFunction.SUM,
              false,
              List.of(VALUE),
              null,
              new Attribute("sum", Type.Scalar.LONG)),
          new Aggregation(
              AggregateFunction.MAX,
              false,
              List.of(VALUE),
              null,
              new Attribute("max", Type.Scalar.LONG)));
  private static final long SIZE = 3000;
  private static final int DISORDER = 50;
  private static final Grid GRID = new Grid(SIZE, 0, ZoneOffset.UTC);
  private static final Keys KEYS = new Keys(List.of(KEY), List.of(), List.of());
  private static final List<Fact> SPAN = List.of(Fact.WINDOW_START, Fact.WINDOW_END);
  private static final Emission TOTALS =
      new Emission(true, List.of(), SUM_AND_MAX, SPAN, Events.CURRENT, null, null, null);
  private static final Step.Keyed SLIDE = slide(SIZE);
  private static final Step.Keyed AGGREGATE =
      new AggregateStep("step", "in", "node", KEYS, GRID, TOTALS);
  private static final Step.Keyed HOLD =
      window(
          new Rule.Scheduled(GRID),
          new Emission(false, INPUT, List.of(), SPAN, Events.CURRENT, null, null, null));

  private record Event(long time, int position, String key, long value) {
    long start() {
      return Math.floorDiv(time, SIZE) * SIZE;
    }
  }

  private final Random random = new Random(7);

  /** As they arrive: enough to fill pages, with ties, and with more keys than stay in memory. */
  private final List<Event> arriving =
      IntStream.range(0, 5000)
          .mapToObj(
              i ->
                  new Event(
                      2L * i - 4000 + random.nextInt(DISORDER),
                      i,
                      "k" + random.nextInt(random.nextBoolean() ? 2 : 300),
                      random.nextInt(100)))
          .toList();

  private final List<Event> ordered =
      arriving.stream().sorted(Comparator.comparingLong(Event::time)).toList();

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void slidesThroughRestoresAndRescaling(boolean disk) throws Exception {
    List<List<Object>> expected = new ArrayList<>();
    for (int i = 0; i < ordered.size(); i++) {
      Event event = ordered.get(i);
      var held =
          ordered.subList(0, i + 1).stream()
              .filter(
                  other -> other.time() > event.time() - SIZE && other.key().equals(event.key()))
              .mapToLong(Event::value)
              .summaryStatistics();
      expected.add(List.of(event.time(), event.key(), held.getSum(), held.getMax()));
    }

    assertThat(run(SLIDE, disk)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aggregatesBatchesThroughRestoresAndRescaling(boolean disk) throws Exception {
    List<List<Object>> expected = new ArrayList<>();
    for (List<Event> batch : batches()) {
      Event first = batch.get(0);
      var values = batch.stream().mapToLong(Event::value).summaryStatistics();
      expected.add(
          List.of(
              first.start() + SIZE - 1,
              first.key(),
              values.getSum(),
              values.getMax(),
              timestamp(first.start()),
              timestamp(first.start() + SIZE)));
    }

    assertThat(run(AGGREGATE, disk)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void holdsBatchesThroughRestoresAndRescaling(boolean disk) throws Exception {
    List<List<Object>> expected =
        batches().stream()
            .flatMap(List::stream)
            .map(
                event ->
                    List.<Object>of(
                        event.start() + SIZE - 1,
                        event.key(),
                        event.value(),
                        timestamp(event.start()),
                        timestamp(event.start() + SIZE)))
            .toList();

    assertThat(run(HOLD, disk)).isEqualTo(expected);
  }

  @Test
  void anEmptyWindowLeavesNoState() throws Exception {
    for (Step.Keyed step :
        List.of(
            SLIDE,
            AGGREGATE,
            HOLD,
            window(new Rule.Session(SIZE), TOTALS),
            window(new Rule.Hopping(GRID, 2 * SIZE), TOTALS))) {
      try (KeyedTasks tasks = new KeyedTasks(step, INPUT, false, 2)) {
        for (Event event : arriving) {
          send(tasks, event);
        }
        tasks.checkpoint();
        tasks.advanceTo(2000);
        assertThat(shardsWithState(tasks)).isPositive();

        tasks.advanceTo(12_000);

        assertThat(shardsWithState(tasks)).isZero();
        assertThat(tasks.timers()).isZero();
      }
    }
  }

  @Test
  void theEndOfTheInputWakesNoStoredKeyThatHasNoRowToGive() throws Exception {
    try (KeyedTasks tasks = new KeyedTasks(SLIDE, INPUT, true, 1)) {
      for (int key = 0; key < 100; key++) {
        send(tasks, new Event(1, key, "k" + key, 1));
      }
      tasks.advanceTo(1);
      int stored = tasks.timers();

      tasks.advanceTo(Long.MAX_VALUE);

      assertThat(tasks.timers()).isPositive().isEqualTo(stored);
      assertThat(tasks.rows()).hasSize(100);
    }
  }

  @Test
  void aJumpInTimeGivesItsRowsWithWatermarksBetweenThem() throws Exception {
    Step.Keyed step = window(new Rule.Hopping(GRID, 2000 * SIZE), TOTALS);
    try (KeyedTasks tasks = new KeyedTasks(step, INPUT, false, 1)) {
      for (int key = 0; key < 100; key++) {
        send(tasks, new Event(key, key, "k" + key, 1));
      }
      tasks.advanceTo(100);
      tasks.restartAs(step, 1);

      // That is 200,000 rows, of which a megabyte holds some 10,000.
      assertThat(tasks.mostRowsBetweenWatermarksUpTo(Long.MAX_VALUE)).isBetween(8000, 15_000);
    }
  }

  @Test
  void aKeyWhoseBatchHasClosedIsNotKeptForItsRetain() throws Exception {
    Emission totals =
        new Emission(true, List.of(), SUM_AND_MAX, List.of(), Events.CURRENT, null, null, null);
    Step.Keyed step =
        new WindowStep(
            "step",
            "in",
            "node",
            KEYS,
            new Rule.Counted(2),
            1_000_000L,
            totals,
            new Lineage(0, 0, 0));
    try (KeyedTasks tasks = new KeyedTasks(step, INPUT, false, 1)) {
      send(tasks, new Event(1, 1, "k", 1));
      tasks.advanceTo(1);
      assertThat(shardsWithState(tasks)).isOne();

      send(tasks, new Event(2, 2, "k", 1));
      tasks.advanceTo(2);

      assertThat(shardsWithState(tasks)).isZero();
      assertThat(tasks.timers()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aKeyIsStillWokenOnAnotherBackend(boolean disk) throws Exception {
    try (KeyedTasks tasks =
        new KeyedTasks(window(new Rule.Scheduled(GRID), TOTALS), INPUT, disk, 2)) {
      for (int key = 0; key < 20; key++) {
        send(tasks, new Event(key, 1, "k" + key, 1));
      }
      tasks.advanceTo(1);

      tasks.switchBackend();
      tasks.advanceTo(10 * SIZE);

      assertThat(tasks.rows()).hasSize(20);
    }
  }

  private List<List<Object>> run(Step.Keyed step, boolean disk) throws Exception {
    try (KeyedTasks tasks = new KeyedTasks(step, INPUT, disk, 2)) {
      for (Event event : arriving) {
        send(tasks, event);
        if (random.nextInt(20) == 0) {
          tasks.advanceTo(event.time() - DISORDER);
        }
        if (random.nextInt(900) == 0) {
          tasks.checkpoint();
        }
        if (event.position() % 1100 == 1099) {
          tasks.restartAs(step, 1 + random.nextInt(4));
        }
      }
      tasks.advanceTo(Long.MAX_VALUE);
      return tasks.rows();
    }
  }

  /** Each key's events in each span, in the order in which they close. */
  private Collection<List<Event>> batches() {
    Map<Event, List<Event>> batches =
        new TreeMap<>(Comparator.comparingLong(Event::start).thenComparing(Event::key));
    ordered.forEach(event -> batches.computeIfAbsent(event, first -> new ArrayList<>()).add(event));
    return batches.values();
  }

  private static long shardsWithState(KeyedTasks tasks) throws Exception {
    return tasks.shardsIn("entries") + tasks.shardsIn("pages") + tasks.shardsIn("agenda");
  }

  private static void send(KeyedTasks tasks, Event event) throws Exception {
    tasks.send(
        Rows.event(event.time(), event.position(), Rows.of(INPUT, event.key(), event.value())));
  }

  private static Step.Keyed slide(long size) {
    return window(
        new Rule.InLine(size, null, false),
        new Emission(
            false, List.of(KEY), SUM_AND_MAX, List.of(), Events.CURRENT, null, null, null));
  }

  private static Step.Keyed window(Rule rule, Emission emission) {
    return new WindowStep("step", "in", "node", KEYS, rule, null, emission, new Lineage(0, 0, 0));
  }

  private static TimestampData timestamp(long millis) {
    return TimestampData.fromEpochMillis(millis);
  }
}
