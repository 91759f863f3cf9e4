package io.millrace.flink.window;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.Place;
import io.millrace.flink.aggregate.Accumulator;
import io.millrace.flink.aggregate.Aggregates;
import io.millrace.flink.aggregate.Removal;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Partition;
import io.millrace.flink.logic.Viewer;
import io.millrace.flink.plan.Emission;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.WindowStep;
import io.millrace.flink.row.Key;
import io.millrace.flink.state.Storage;
import io.millrace.spec.graph.Events;
import io.millrace.spec.type.Attribute;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.jspecify.annotations.Nullable;

/**
 * A window that events enter and leave one at a time. It gives a row for each that does, or else
 * snapshots.
 */
final class SlidingWindow {
  private final Ticks ticks;
  private final Results results;
  private final Showing showing;
  private final Consumer<BinaryRowData> give;
  private final Aggregates aggregates;

  /** Null where events need not be held, since none leaves and none is shown again. */
  private final @Nullable Function<Key, Held> windows;

  /** Null where events are held whole. */
  private final @Nullable Trimming trimming;

  private final boolean totalled;
  private final boolean givesCurrent;
  private final boolean givesExpired;

  /** If no row waits for an expiry, how long after its last event a key is empty; else zero. */
  private final long quietSize;

  /** A step's own deadlines precede those of the steps before it. */
  private final int dueRank;

  SlidingWindow(
      WindowStep step,
      Rule.Sliding rule,
      List<Attribute> input,
      Storage storage,
      Ticks ticks,
      Emitter out) {
    Emission emission = step.emission();
    Removal removal =
        !(rule instanceof Rule.InLine line)
            ? Removal.ANY_ORDER
            : line.letsGo() ? Removal.OLDEST_FIRST : Removal.NONE;
    this.ticks = ticks;
    showing = new Showing(step, input);
    results = new Results(step, input, removal, out);
    give = results::give;
    aggregates = results.aggregates();
    List<Attribute> remembered = step.remembered(input);
    trimming = remembered.equals(input) ? null : new Trimming(input, remembered);
    windows = step.holdsEvents() ? Held.of(rule, remembered, storage) : null;
    totalled = emission.aggregates();
    givesCurrent = emission.snapshots() == null && emission.events() != Events.EXPIRED;
    givesExpired = emission.events() != Events.CURRENT;
    quietSize =
        !givesExpired && rule instanceof Rule.InLine line && line.size() != null ? line.size() : 0;
    dueRank = step.lineage().dueRank();
  }

  Partition newPartition(Key key) {
    return new OneKey(key);
  }

  private final class OneKey extends Partition {
    private final @Nullable Held held = windows == null ? null : windows.apply(this);
    private @Nullable Totals totals = totalled ? results.newTotals() : null;
    private long nextNumber;
    private long nextTick = NEVER;

    OneKey(Key key) {
      super(key);
    }

    @Override
    public void onEvent(EventCursor event) throws IOException {
      EventCursor kept = trimming == null ? event : trimming.apply(event);
      if (held != null
          && !held.admit(kept, nextNumber, (old, number) -> pushOut(old, number, event))) {
        return;
      }
      nextTick = ticks.from(event.time());
      long number = nextNumber++;
      if (!results.sees(kept)) {
        return;
      }
      Accumulator accumulator = totals == null ? null : totals.of(results.groupOf(kept));
      if (accumulator != null) {
        aggregates.add(accumulator, kept.row(), number);
      }
      BinaryRowData row = givesCurrent ? results.expired(false).rowOf(event, accumulator) : null;
      if (row != null && givesExpired) {
        results.placeAt(event.time()).startAt(event).append(1).endBatch();
        results.give(row);
      } else if (row != null) {
        results.giveAt(event, row);
      }
    }

    @Override
    public void advance(long dueTime, long closeTime) throws IOException {
      while (true) {
        long due = held == null ? NEVER : held.nextDue();
        long tick = pendingTick();
        if (held != null && due <= dueTime && due <= tick) {
          held.expire((old, number) -> fallDue(old, number, due));
        } else if (tick <= closeTime) {
          snapshot(tick);
        } else {
          return;
        }
      }
    }

    @Override
    public void show(long time, Viewer viewer) throws IOException {
      requireNonNull(held)
          .forEach(
              (event, number) -> {
                // Where no row waits for an expiry, no alarm does either.
                if (quietSize == 0 || event.time() + quietSize > time) {
                  showing.show(event, this, number, viewer);
                }
              });
    }

    private void pushOut(EventCursor old, long number, EventCursor pusher) {
      if (givesExpired) {
        results.placeAt(pusher.time()).startAt(pusher).append(0).endBatch();
      }
      leave(old, number);
    }

    private void fallDue(EventCursor old, long number, long due) {
      if (givesExpired) {
        results.placeAt(due).start(Place.DUE, dueRank).appendOrigin(old).endCause();
      }
      leave(old, number);
    }

    private void leave(EventCursor old, long number) {
      if (!results.sees(old)) {
        return;
      }
      Accumulator accumulator = null;
      if (totals != null) {
        Key group = results.groupOf(old);
        accumulator = totals.of(group);
        aggregates.remove(accumulator, old.row(), number);
        if (accumulator.isEmpty()) {
          totals.remove(group);
        }
      }
      BinaryRowData row = givesExpired ? results.expired(true).rowOf(old, accumulator) : null;
      if (row != null) {
        results.give(row);
      }
    }

    private void snapshot(long tick) throws IOException {
      Span span = ticks.spanOf(tick);
      results.span(span.start(), span.end(), lastSeen);
      results.closeAt(tick, this).endBatch();
      if (totals != null) {
        results.inBatch(this, totals, give);
      } else if (held != null) {
        held.forEach((event, number) -> results.inBatch(event, give));
      }
      nextTick = ticks.after(tick);
    }

    private long pendingTick() {
      return nextTick == NEVER || isEmpty() ? NEVER : ticks.pending(nextTick);
    }

    @Override
    public long nextWake() {
      long due = quietSize > 0 ? cleanUpTime(quietSize) : held == null ? NEVER : held.nextDue();
      return Math.min(due, pendingTick());
    }

    @Override
    protected long prefetch(int depth) {
      return super.prefetch(depth)
          + (held == null ? 0 : held.prefetch(depth))
          + (totals == null ? 0 : totals.prefetch(depth));
    }

    @Override
    protected long held() {
      return held != null ? held.size() : totals == null ? 0 : totals.size();
    }

    @Override
    public boolean isEmpty() {
      return held != null ? held.isEmpty() : totals == null || totals.isEmpty();
    }

    @Override
    public void forget(long time) throws IOException {
      if (held != null && results.tellsOrigins()) {
        held.forEach(
            (event, number) ->
                results.tellForgotten(time, event, requireNonNull(results.rowOf(event, null))));
      }
      if (held != null) {
        held.clear();
      }
      totals = totalled ? results.newTotals() : null;
    }

    @Override
    public void saveState(DataOutput out) throws IOException {
      out.writeLong(nextNumber);
      out.writeLong(nextTick);
      if (held != null) {
        held.save(out);
      }
      if (totals != null) {
        totals.save(out);
      }
    }

    @Override
    public void loadState(DataInput in) throws IOException {
      nextNumber = in.readLong();
      nextTick = in.readLong();
      if (held != null) {
        held.load(in);
      }
      if (totals != null) {
        totals.load(in);
      }
    }
  }
}
