package io.millrace.flink.window;

import io.millrace.connectors.event.EventBlockBuilder;
import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.Place;
import io.millrace.flink.logic.Logic;
import io.millrace.flink.plan.RankStep;
import io.millrace.flink.row.Key;
import io.millrace.flink.row.KeyCodec;
import io.millrace.flink.row.RowBuffer;
import io.millrace.flink.row.RowCopier;
import io.millrace.spec.type.Attribute;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.apache.flink.table.data.writer.BinaryRowWriter;
import org.jspecify.annotations.Nullable;

/**
 * Sorts batches and gives a part of each. With a limit it keeps only a heap of the best rows. A
 * batch has one cause, so it is whole by the next cause or {@link #onTime}, and nothing here
 * outlasts that.
 */
public final class Ranker implements Logic {
  private static final Comparator<Row> BEST =
      Comparator.comparing(Row::rank).thenComparing(Row::path);

  private final RankStep step;
  private final Supplier<EventBlockBuilder> out;
  private final KeyCodec keys;
  private final KeyCodec ranks;
  private final RowCopier carried;
  private final RowBuffer result;
  private final EventCursor cursor;
  private final Place place = new Place();
  private final long most;

  /** Each is a heap with its worst row first. */
  private Map<Key, PriorityQueue<Row>> batches = new HashMap<>();

  /** An event with the cause of those batches. */
  private byte @Nullable [] cause;

  /** The rows of a batch differ in their paths, so those settle ties. */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared for equality.
  private record Row(Key rank, Key path, byte[] event) {}

  public Ranker(RankStep step, List<Attribute> input, Supplier<EventBlockBuilder> out) {
    this.step = step;
    this.out = out;
    keys = KeyCodec.of(input, step);
    ranks = KeyCodec.sorting(input, step.by());
    carried = new RowCopier(input, step.carried());
    result = new RowBuffer(step.output(input).size());
    cursor = new EventCursor(input.size());
    most = step.limit() == null ? Long.MAX_VALUE : step.offset() + (long) step.limit();
  }

  @Override
  public void onEvent(EventCursor event) {
    if (cause == null || event.compareCauses(cursor.at(cause, 0)) != 0) {
      onTime(event.time());
      cause = event.copy();
    }
    offer(event);
  }

  /** Takes an event, in any order. */
  public void offer(EventCursor event) {
    Key key = keys.encode(event);
    PriorityQueue<Row> batch = batches.get(key);
    if (batch == null) {
      batch = new PriorityQueue<>(BEST.reversed());
      batches.put(key.copy(), batch);
    }
    Key rank = ranks.encode(event);
    if (batch.size() < most || (most > 0 && rank.compareTo(batch.element().rank()) <= 0)) {
      int path = event.causeOffset() + event.causeLength();
      batch.add(
          new Row(
              rank.copy(),
              new Key(Arrays.copyOfRange(event.bytes(), path, path + event.pathLength())),
              event.copy()));
      if (batch.size() > most) {
        batch.remove();
      }
    }
  }

  @Override
  public void onCauseEnded(long time) {
    onTime(time);
  }

  @Override
  public void onTime(long time) {
    take()
        .forEach(
            (key, batch) -> {
              List<Row> rows = batch.stream().sorted(BEST).toList();
              key.appendTo(keys.startInBatch(key, place), keys.endOf(key, 0), key.length());
              place.endBatch();
              for (int i =
                      Math.max(step.offset(), step.last() == null ? 0 : rows.size() - step.last());
                  i < rows.size();
                  i++) {
                BinaryRowWriter writer = result.start();
                carried.copy(cursor.at(rows.get(i).event(), 0).row(), writer);
                writer.writeLong(step.carried().size(), i + 1L);
                out.get().add(cursor.time(), place.nextInBatch().append(i), result.finish());
              }
            });
  }

  /**
   * Gives, as they came, the rows that are still in the running: a first round ahead of the
   * shuffle. Says how many they are.
   */
  public int giveCandidates() {
    int given = 0;
    for (PriorityQueue<Row> batch : take().values()) {
      batch.forEach(row -> out.get().add(cursor.at(row.event(), 0)));
      given += batch.size();
    }
    return given;
  }

  private Map<Key, PriorityQueue<Row>> take() {
    Map<Key, PriorityQueue<Row>> taken = batches;
    batches = new HashMap<>();
    return taken;
  }
}
