package io.millrace.flink.logic;

import io.millrace.connectors.event.EventCursor;
import io.millrace.flink.row.Inlet;
import io.millrace.flink.row.Inlets;
import io.millrace.flink.row.Key;
import io.millrace.flink.state.Entries;
import io.millrace.flink.state.Lookahead;
import io.millrace.flink.state.Storage;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The logic of a step that is one {@link Partition} for each key. */
public class PerKey implements Logic, Lookahead.Taker {
  private final Partitions<Partition> partitions;
  private final Lookahead events;
  private final LongConsumer sourcesEnded;
  private final long flushTime;
  private final boolean quiet;
  private boolean ended;
  private boolean flushed;

  /**
   * How a step's keys begin and end.
   *
   * @param retain after how many milliseconds of silence a key is forgotten
   * @param flushTime if given, every key is flushed then; see {@link Lineage#flushTime}
   * @param sourcesEnded is told the time of the sources' last event, if the plan says that the step
   *     needs it
   * @param quiet whether the passing of time gives no rows
   */
  public record Life(
      Function<Key, Partition> blank,
      @Nullable Long retain,
      @Nullable Long flushTime,
      LongConsumer sourcesEnded,
      boolean quiet) {

    public Life(Function<Key, Partition> blank, @Nullable Long retain, @Nullable Long flushTime) {
      this(blank, retain, flushTime, time -> {}, false);
    }

    public Life quietIf(boolean isQuiet) {
      return new Life(blank, retain, flushTime, sourcesEnded, isQuiet);
    }
  }

  /** Where there are several inlets, a partition reads its events through {@link Inlets}. */
  public PerKey(List<Inlet> inlets, Life life, Storage storage, Emitter out) throws IOException {
    partitions = new Partitions<>(storage, out, life.blank(), life.retain());
    events = new Lookahead(() -> new Inlets(inlets), inlets.get(0).row().size(), this);
    sourcesEnded = life.sourcesEnded();
    flushTime = life.flushTime() == null ? Partition.NEVER : life.flushTime();
    flushed = life.flushTime() == null;
    quiet = life.quiet() && life.flushTime() == null;
  }

  @Override
  public void onEvent(EventCursor event) throws IOException {
    events.add(event);
  }

  @Override
  public void catchUp() throws IOException {
    events.flush();
  }

  @Override
  public Entries<?> table() {
    return partitions.entries();
  }

  @Override
  public void take(EventCursor event, Key key) throws IOException {
    partitions.ringUpTo(event.time() - 1);
    Partition partition = partitions.change(key, event.time());
    partition.lastSeen = event.time();
    partition.onEvent(event);
    partitions.settle(partition);
  }

  @Override
  public void onTimer(Key key, long time) throws IOException {
    partitions.onTimer(key, time);
  }

  @Override
  public boolean isQuiet() {
    return quiet;
  }

  @Override
  public long nextWake() {
    return Math.min(partitions.nextWake(), ended && !flushed ? flushTime : Partition.NEVER);
  }

  @Override
  public void onDue(long time) throws IOException {
    partitions.ringDue(time);
  }

  @Override
  public void onTime(long time) throws IOException {
    partitions.ringUpTo(time);
    if (time >= flushTime && !flushed) {
      flushed = true;
      partitions.entries().drain(Partition::flush);
    }
  }

  @Override
  public void onSourcesEnded(long lastEventTime) {
    ended = true;
    sourcesEnded.accept(lastEventTime);
    if (!flushed) {
      // The end of the input must not count as silence, where it brings out what is unfinished.
      partitions.forgetOnlyUpTo(lastEventTime);
    }
  }

  @Override
  public void show(long time, int period, Viewer viewer) throws IOException {
    partitions.entries().forEach(partition -> partition.show(time, viewer));
  }

  @Override
  public void save() throws IOException {
    partitions.entries().save();
  }
}
