package io.millrace.flink.window;

import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.Place;
import io.millrace.flink.aggregate.Accumulator;
import io.millrace.flink.aggregate.Aggregates;
import io.millrace.flink.aggregate.Removal;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Logic;
import io.millrace.flink.logic.Partition;
import io.millrace.flink.plan.AggregateStep;
import io.millrace.flink.row.Inlet;
import io.millrace.flink.row.Inlets;
import io.millrace.flink.row.Key;
import io.millrace.flink.state.Allowance;
import io.millrace.flink.state.Entries;
import io.millrace.flink.state.Entry;
import io.millrace.flink.state.Lookahead;
import io.millrace.flink.state.Storage;
import io.millrace.spec.type.Attribute;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Consumer;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates for each group of a batch, given when the batch closes. The batches are the spans of a
 * schedule, or those that the input brings: they close at their own time, and the key tells them
 * apart. All groups close together, so none needs a timer, and events may come in any order.
 */
final class BatchAggregates implements Logic, Lookahead.Taker {
  private final Storage storage;
  private final Allowance allowance;
  private final @Nullable Span events;
  private final @Nullable Span closes;
  private final Lookahead arriving;
  private final Results results;
  private final Consumer<BinaryRowData> give;
  private final Aggregates aggregates;

  /** The groups of the open batches, by the time at which they close. */
  private final NavigableMap<Long, Entries<Group>> open;

  private int groupsInMemory;

  /** The entry of {@link #open} that the last event joined. */
  private @Nullable Entries<Group> current;

  private long currentClose;

  private final class Group extends Entry {
    private Accumulator accumulator = aggregates.create();
    private long events;

    Group(Key key) {
      super(key);
    }

    @Override
    protected long prefetch(int depth) {
      return depth == 1 ? super.prefetch(depth) : accumulator.prefetch();
    }

    @Override
    protected void save(DataOutput out) throws IOException {
      out.writeLong(events);
      aggregates.save(accumulator, out);
    }

    @Override
    protected void load(DataInput in) throws IOException {
      events = in.readLong();
      accumulator = aggregates.load(in);
    }
  }

  BatchAggregates(AggregateStep step, List<Attribute> input, Storage storage, Emitter out)
      throws IOException {
    this.storage = storage;
    allowance = new Allowance(storage);
    events = step.schedule() == null ? null : new Span(step.schedule());
    closes = step.schedule() == null ? null : new Span(step.schedule());
    arriving = new Lookahead(() -> new Inlets(List.of(Inlet.of(step, input))), input.size(), this);
    results = new Results(step, input, Removal.NONE, out);
    give = results::give;
    aggregates = results.aggregates();
    open = Entries.restore(storage, Group::new);
  }

  @Override
  public void onEvent(EventCursor event) throws IOException {
    arriving.add(event);
  }

  @Override
  public void catchUp() throws IOException {
    arriving.flush();
  }

  @Override
  public @Nullable Entries<?> table() {
    return current;
  }

  @Override
  public void take(EventCursor event, Key key) throws IOException {
    if (current != null && allowance.isSpent(groupsInMemory, current)) {
      groupsInMemory = 0;
      for (Entries<Group> groups : open.values()) {
        groups.evict(group -> {});
        groupsInMemory += groups.inMemory();
      }
    }
    Entries<Group> groups =
        closingAt(events == null ? event.time() : events.at(event.time()).close());
    int before = groups.inMemory();
    Group group = groups.change(key);
    aggregates.add(group.accumulator, event.row(), group.events++);
    groupsInMemory += groups.inMemory() - before;
  }

  @Override
  public void onTime(long time) throws IOException {
    while (!open.isEmpty() && open.firstKey() <= time) {
      Map.Entry<Long, Entries<Group>> batch = open.pollFirstEntry();
      groupsInMemory -= batch.getValue().inMemory();
      current = null;
      batch.getValue().drain(group -> give(batch.getKey(), group));
    }
  }

  @Override
  public long nextWake() {
    return open.isEmpty() ? Partition.NEVER : open.firstKey();
  }

  @Override
  public void onCauseEnded(long time) throws IOException {
    if (closes == null) {
      onTime(time);
    }
  }

  @Override
  public void save() throws IOException {
    for (Entries<Group> groups : open.values()) {
      groups.save();
    }
  }

  private Entries<Group> closingAt(long close) {
    if (current == null || close != currentClose) {
      int expected = current == null ? 0 : current.inMemory();
      current =
          open.computeIfAbsent(close, time -> new Entries<>(storage, time, Group::new, expected));
      currentClose = close;
    }
    return current;
  }

  private void give(long close, Group group) {
    if (closes == null) {
      results.closeWithin(close, group).endBatch();
    } else {
      results.span(closes.at(close).start(), closes.end(), close);
      results.closeAt(close, group).append(Place.CURRENT).endBatch();
    }
    results.inBatch(group, null, group.accumulator, give);
  }
}
