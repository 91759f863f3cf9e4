package io.millrace.flink.logic;

import io.millrace.flink.row.Key;
import io.millrace.flink.state.Entries;
import io.millrace.flink.state.Lookahead;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The keys in memory that wait to be woken, by time. On a grid very many share one, and cost a slot
 * in a list each. It is no tree, since the old nodes of one would keep young keys from being
 * collected.
 */
final class Alarms<P extends Partition> {
  private final Long2ObjectMap<List<P>> byTime = new Long2ObjectOpenHashMap<>();

  /** Those times, and some whose alarms were cancelled, which are never first. */
  private LongHeapPriorityQueue times = new LongHeapPriorityQueue();

  private long first = Partition.NEVER;

  private final Entries<P> entries;
  private final Key[] bunch = new Key[Lookahead.BUNCH];

  Alarms(Entries<P> entries) {
    this.entries = entries;
  }

  /** The time of the earliest alarm. */
  long first() {
    return first;
  }

  /** Sets a key's alarm, in place of the one that it had. */
  void set(P partition, long time) {
    cancel(partition);
    List<P> sleepers = byTime.get(time);
    if (sleepers == null) {
      sleepers = new ArrayList<>(2);
      byTime.put(time, sleepers);
      times.enqueue(time);
      first = Math.min(first, time);
    }
    partition.alarm = time;
    partition.alarmSlot = sleepers.size();
    sleepers.add(partition);
  }

  /** Lists a key that was stored with its alarm. */
  void rearm(P partition) {
    if (partition.alarm != Partition.NEVER) {
      set(partition, partition.alarm);
    }
  }

  void cancel(P partition) {
    if (partition.alarmSlot >= 0) {
      List<P> sleepers = byTime.get(partition.alarm);
      P last = sleepers.remove(sleepers.size() - 1);
      if (partition.alarmSlot < sleepers.size()) {
        sleepers.set(partition.alarmSlot, last);
        last.alarmSlot = partition.alarmSlot;
      } else if (sleepers.isEmpty()) {
        var unused = remove(partition.alarm);
      }
    }
    partition.alarm = Partition.NEVER;
    partition.alarmSlot = -1;
  }

  /**
   * Clears the alarms of the earliest time, and shows each one's key. The visitor may set only that
   * key's.
   */
  void ringFirst(Entries.Visitor<P> sleeper) throws IOException {
    List<P> sleepers = remove(first);
    for (int i = 0; i < sleepers.size(); i++) {
      if (i % bunch.length == 0 && sleepers.size() - i > 1) {
        prefetch(sleepers.subList(i, Math.min(sleepers.size(), i + bunch.length)));
      }
      P partition = sleepers.get(i);
      partition.alarm = Partition.NEVER;
      partition.alarmSlot = -1;
      sleeper.visit(partition);
    }
  }

  /** A key that is woken has mostly left the processor's cache. */
  private void prefetch(List<P> sleepers) {
    entries.prefetch(sleepers.toArray(bunch), sleepers.size());
  }

  private List<P> remove(long time) {
    List<P> sleepers = byTime.remove(time);
    if (times.size() > 2 * byTime.size() + 1024) {
      times = new LongHeapPriorityQueue(byTime.keySet());
    }
    while (!times.isEmpty() && !byTime.containsKey(times.firstLong())) {
      times.dequeueLong();
    }
    first = times.isEmpty() ? Partition.NEVER : times.firstLong();
    return sleepers;
  }
}
