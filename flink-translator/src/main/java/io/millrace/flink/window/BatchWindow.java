package io.millrace.flink.window;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.event.EventBlockBuilder;
import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.Place;
import io.millrace.flink.aggregate.Removal;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Partition;
import io.millrace.flink.logic.Viewer;
import io.millrace.flink.plan.Emission;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.WindowStep;
import io.millrace.flink.row.Key;
import io.millrace.flink.state.EventQueue;
import io.millrace.flink.state.Storage;
import io.millrace.spec.graph.Events;
import io.millrace.spec.type.Attribute;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.jspecify.annotations.Nullable;

/**
 * A window whose events are current together, when it closes. Where the closed batch is wanted
 * again, as expired rows or in snapshots, its rows are kept until it expires.
 */
final class BatchWindow {
  private static final int EXPIRED = 0;

  private final Ticks ticks;
  private final Results results;
  private final Showing showing;
  private final Closes closes;
  private final Function<Key, OpenBatch> batches;

  /** Null where closed batches are not kept. */
  private final EventQueue.@Nullable Shelf closedShelf;

  private final EventBlockBuilder scratch = new EventBlockBuilder();
  private final EventCursor scratchCursor;

  /** Zero where time closes the batches. */
  private final long count;

  private final long flushTime;
  private final boolean givesCurrent;
  private final boolean givesExpired;

  BatchWindow(
      WindowStep step,
      Rule.Closing rule,
      List<Attribute> input,
      Storage storage,
      Ticks ticks,
      @Nullable Reducer reducer,
      Emitter out) {
    Emission emission = step.emission();
    int arity = step.output(input).size();
    this.ticks = ticks;
    showing = new Showing(step, input);
    results = new Results(step, input, Removal.NONE, out);
    closes = Closes.of(rule);
    if (reducer != null) {
      EventCursor cursor = new EventCursor(input.size());
      batches = key -> new Reductions(results, closes, reducer, cursor);
    } else if (emission.perGroup()) {
      boolean small = !emission.collects() && step.keys().inner().isEmpty();
      batches =
          key ->
              closes instanceof Hops hops
                  ? new Panes(results, hops, small)
                  : new OpenBatch.OfTotals(results);
    } else {
      EventQueue.Shelf shelf = new EventQueue.Shelf(storage, 0, new EventCursor(input.size()));
      long most = emission.last() == null ? Long.MAX_VALUE : emission.last();
      batches = key -> new OpenBatch.OfEvents(results, new EventQueue(shelf, key), most);
    }
    closedShelf =
        step.holdsClosedBatch() ? new EventQueue.Shelf(storage, 1, new EventCursor(arity)) : null;
    scratchCursor = new EventCursor(arity);
    count = rule instanceof Rule.Counted counted ? counted.count() : 0;
    flushTime = step.lineage().flushTime();
    givesCurrent = emission.snapshots() == null && emission.events() != Events.EXPIRED;
    givesExpired = emission.events() != Events.CURRENT;
  }

  Partition newPartition(Key key) {
    return new OneKey(key);
  }

  private final class OneKey extends Partition {
    private final OpenBatch open = batches.apply(this);
    private final @Nullable EventQueue closed =
        closedShelf == null ? null : new EventQueue(closedShelf, this);

    /** How many events have come since the open batch was last empty. */
    private long events;

    private long firstTime;
    private long end = NEVER;

    /** The end of the span with whose close the closed batch expires. */
    private long closedUntil = NEVER;

    private long nextTick = NEVER;

    OneKey(Key key) {
      super(key);
    }

    @Override
    public void onEvent(EventCursor event) throws IOException {
      if (events == 0) {
        firstTime = event.time();
      }
      end = closes.endWith(event.time());
      if (results.sees(event)) {
        open.add(event, events);
      }
      if (++events == count) {
        close(event.time(), event);
      }
    }

    @Override
    public void advance(long dueTime, long closeTime) throws IOException {
      for (long next = nextWake(); next <= closeTime; next = nextWake()) {
        if (next == closedUntil - 1) {
          expire(next, null);
        } else if (next == end - 1) {
          close(next, null);
        } else {
          results.closeAt(next, this).endBatch();
          requireNonNull(closed).forEach(results::giveAgain);
          nextTick = ticks.after(next);
        }
      }
    }

    @Override
    public long nextWake() {
      long first = Math.min(end, closedUntil);
      long tick = nextTick == NEVER ? NEVER : ticks.pending(nextTick);
      return Math.min(first == NEVER ? NEVER : first - 1, tick);
    }

    @Override
    public void show(long time, Viewer viewer) throws IOException {
      requireNonNull(closed).forEach(0, (row, number) -> showing.show(row, this, number, viewer));
    }

    @Override
    public void flush() throws IOException {
      if (events > 0) {
        close(flushTime, null);
      }
      clear();
    }

    /** Closes the open batch at a time, or if one is given, with an event. */
    private void close(long time, @Nullable EventCursor last) throws IOException {
      expire(time, last);
      long start = closes.startOf(end, firstTime);
      open.dropBefore(start);
      results.expired(false).span(start, end, lastSeen);
      startBatch(time, last, Place.CURRENT);
      open.makeRows(this, this::take);
      if (closed != null && closed.size() > 0) {
        closedUntil = closes.endAfter(end);
        nextTick = ticks.from(time);
      }
      open.dropBefore(closes.keepsFrom(end));
      end = open.isEmpty() ? NEVER : closes.endAfter(end);
      events = open.isEmpty() ? 0 : events;
    }

    private void take(BinaryRowData row) {
      if (givesCurrent) {
        results.give(row);
      }
      if (closed != null) {
        try {
          closed.add(results.keep(scratch, scratchCursor));
        } catch (IOException failure) {
          throw new UncheckedIOException(failure);
        }
      }
    }

    private void expire(long time, @Nullable EventCursor last) throws IOException {
      if (closed != null && givesExpired) {
        startBatch(time, last, EXPIRED);
        closed.forEach(results::giveAgain);
      }
      dropClosed();
    }

    private void startBatch(long time, @Nullable EventCursor last, int turn) {
      (last == null ? results.closeAt(time, this) : results.placeAt(time).startAt(last))
          .append(turn)
          .endBatch();
    }

    private void dropClosed() throws IOException {
      if (closed != null) {
        closed.clear();
      }
      closedUntil = NEVER;
      nextTick = NEVER;
    }

    @Override
    protected long prefetch(int depth) {
      return super.prefetch(depth) + open.prefetch(depth);
    }

    @Override
    protected long held() {
      return open.size() + (closed == null ? 0 : closed.size());
    }

    @Override
    public boolean isEmpty() {
      return events == 0 && (closed == null || closed.size() == 0);
    }

    @Override
    public void forget(long time) throws IOException {
      if (closed != null && results.tellsOrigins()) {
        closed.forEach(row -> results.tellForgotten(time, row));
      }
      clear();
    }

    private void clear() throws IOException {
      open.dropBefore(NEVER);
      events = 0;
      end = NEVER;
      dropClosed();
    }

    @Override
    public void saveState(DataOutput out) throws IOException {
      for (long number : new long[] {events, firstTime, end, closedUntil, nextTick}) {
        out.writeLong(number);
      }
      open.save(out);
      if (closed != null) {
        closed.save(out);
      }
    }

    @Override
    public void loadState(DataInput in) throws IOException {
      events = in.readLong();
      firstTime = in.readLong();
      end = in.readLong();
      closedUntil = in.readLong();
      nextTick = in.readLong();
      open.load(in);
      if (closed != null) {
        closed.load(in);
      }
    }
  }
}
