package io.millrace.flink.logic;

import io.millrace.connectors.Timing;
import io.millrace.flink.row.Key;
import io.millrace.flink.state.Entries;
import io.millrace.flink.state.Storage;
import io.millrace.flink.state.Store;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keys that ask to be woken, and that are forgotten when they fall silent. A key has at most one
 * alarm. Like the key itself it lives in memory, and where keys can be left to the store, becomes a
 * timer if it is still pending when the key is stored.
 */
public final class Partitions<P extends Partition> {
  private static final byte[] NOTE = {};

  private final Storage storage;
  private final Emitter out;
  private final long retain;
  private final Entries<P> entries;
  private final Alarms<P> alarms;
  private final Consumer<P> cancelAlarm;
  private long forgetsUpTo = Partition.NEVER;
  private long ringsUpTo = Partition.NEVER;

  /**
   * The keys that a task holds.
   *
   * @param retain after how many milliseconds of silence a key is forgotten
   */
  public Partitions(Storage storage, Emitter out, Function<Key, P> blank, @Nullable Long retain)
      throws IOException {
    this.storage = storage;
    this.out = out;
    this.retain = retain == null ? 0 : retain;
    entries =
        Entries.of(
            storage,
            key -> {
              P partition = blank.apply(key);
              partition.storage = storage;
              return partition;
            });
    alarms = new Alarms<>(entries);
    cancelAlarm = alarms::cancel;
    recallAlarms();
  }

  /**
   * Stored keys have timers unless a note says otherwise, and a savepoint can change the backend.
   */
  private void recallAlarms() throws IOException {
    Store notes = storage.store("without timers");
    if (!storage.hasTimers()) {
      entries.loadAll(alarms::rearm);
      for (int shard : storage.ownShards()) {
        notes.put(shard, 0, NOTE, NOTE);
      }
    } else if (storage.restored() && notes.get(storage.first(), 0, NOTE) != null) {
      entries.forEach(partition -> storage.moveTimer(partition, Partition.NEVER, partition.alarm));
      for (int shard : storage.ownShards()) {
        notes.clear(shard, 0);
      }
    }
  }

  public Entries<P> entries() {
    return entries;
  }

  /** From now on, silence after a time makes no key be forgotten. */
  public void forgetOnlyUpTo(long time) {
    forgetsUpTo = time;
  }

  /**
   * From now on, no alarm after a time rings. Keys whose alarms only free memory so stay as they
   * were at the input's last event, for queries.
   */
  public void ringOnlyUpTo(long time) {
    ringsUpTo = time;
  }

  /** The time of the earliest alarm in memory. */
  public long nextWake() {
    return alarms.first();
  }

  /** Leaves keys to the store if too many are in memory. None may be in use. */
  public void makeRoom() throws IOException {
    entries.makeRoom(cancelAlarm);
  }

  /** A key as it is just before the events of an instant. {@link #settle} must follow. */
  public P change(Key key, long time) throws IOException {
    makeRoom();
    P partition = entries.change(key);
    advance(partition, time, time - 1);
    return partition;
  }

  /** Whether a key has been silent too long by a time, though it may not have been woken yet. */
  public boolean isForgotten(P partition, long time) {
    return forgottenAt(partition) <= time;
  }

  /** Wakes the key of a timer. */
  public void onTimer(Key key, long time) throws IOException {
    if (time > ringsUpTo) {
      return;
    }
    makeRoom();
    P partition = entries.change(key);
    if (partition.timer == time) {
      partition.timer = Partition.NEVER;
    }
    if (partition.alarm <= time) {
      alarms.cancel(partition);
    }
    wake(partition, time, time);
  }

  /** Does what falls due at the time of the earliest alarm, but closes nothing. */
  void ringDue(long time) throws IOException {
    if (alarms.first() == time) {
      alarms.ringFirst(partition -> wake(partition, time, time - 1));
    }
  }

  /**
   * Wakes keys one instant at a time. A jump in time can give any number of rows, and this way the
   * steps downstream learn, as they come, which of them they need no longer hold.
   */
  public void ringUpTo(long limit) throws IOException {
    while (alarms.first() <= Math.min(limit, ringsUpTo) && alarms.first() != Partition.NEVER) {
      long time = alarms.first();
      alarms.ringFirst(partition -> wake(partition, time, time));
      if (out.owesWatermark()) {
        out.fireTimers(time);
        if (alarms.first() > time) {
          out.watermark(time);
        }
      }
    }
  }

  /**
   * Sets the alarm of a key that has changed, or drops the key if it is empty. An alarm is never
   * put off: it rings early instead, which costs less than moving it with each event.
   */
  public void settle(P partition) throws IOException {
    if (!partition.isEmpty()) {
      long wake = Math.min(partition.nextWake(), forgottenAt(partition));
      if (wake < partition.alarm) {
        alarms.set(partition, wake);
      }
    } else {
      alarms.cancel(partition);
      partition.setTimer(Partition.NEVER);
      entries.remove(partition);
    }
  }

  private void wake(P partition, long dueTime, long closeTime) throws IOException {
    entries.touch(partition);
    advance(partition, dueTime, closeTime);
    settle(partition);
  }

  private void advance(P partition, long dueTime, long closeTime) throws IOException {
    long forgotten = forgottenAt(partition);
    if (forgotten <= dueTime && !partition.isEmpty()) {
      partition.advance(forgotten, forgotten - 1);
      partition.forget(forgotten);
    }
    partition.advance(dueTime, closeTime);
  }

  /** What has no time, such as a table's loaded rows, cannot be silent for long. */
  private long forgottenAt(P partition) {
    long time = partition.lastSeen + retain;
    return retain > 0 && time <= forgetsUpTo && partition.lastSeen >= -Timing.LIMIT
        ? time
        : Partition.NEVER;
  }
}
