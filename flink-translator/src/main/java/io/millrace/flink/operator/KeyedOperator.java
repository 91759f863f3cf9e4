package io.millrace.flink.operator;

import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.event.EventBlockBuilder;
import io.millrace.connectors.event.EventBlockType;
import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.sort.ExternalSort;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Logic;
import io.millrace.flink.logic.Setup;
import io.millrace.flink.row.Inlets;
import io.millrace.flink.saved.Keepsake;
import io.millrace.flink.state.Agenda;
import io.millrace.flink.state.Storage;
import io.millrace.flink.state.Store;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackend;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Runs a keyed step's logic on Flink's keyed state and timers, and gives it its events in order if
 * it needs that.
 */
public final class KeyedOperator extends BlockOperator
    implements Emitter, Triggerable<Integer, String> {
  private static final long serialVersionUID = 1L;

  /**
   * On the heap a page only spares checkpoints some copying; on disk it bounds what a key keeps in
   * memory.
   */
  private static final int HEAP_PAGE = 64 * 1024;

  private static final int DISK_PAGE = 2 * 1024;

  private static final int BETWEEN_WATERMARKS = 1 << 20;

  private final String id;
  private final Setup setup;
  private final boolean needsOrder;
  private final int keysInMemory;
  private final boolean runsPastSources;
  private final Map<String, String> holders;
  private @Nullable Exhibit exhibit;
  private transient Storage storage;
  private transient Moment moment;

  /** The first checkpoint after the end of its input, or zero. */
  private transient long lastCheckpoint;

  private transient boolean ending;
  private transient long givenAtWatermark;
  private transient Logic logic;
  private transient @Nullable Agenda agenda;
  private transient SourceClock clock;
  private transient EventCursor event;
  private transient List<Side> sides;
  private transient List<Runnable> releases;
  private transient HeldGauges held;

  private record Side(OutputTag<EventBlock> tag, EventBlockBuilder rows) {}

  /**
   * An operator for the step with this id.
   *
   * @param keysInMemory applies where state is not on the heap anyway
   * @param runsPastSources whether it may send watermarks after its sources' last event, other than
   *     the final one
   * @param holders the node that each part of its state is counted for, by the start of the names
   *     of that part's stores
   */
  public KeyedOperator(
      String id,
      Setup setup,
      boolean needsOrder,
      int keysInMemory,
      boolean runsPastSources,
      Map<String, String> holders) {
    this.holders = Map.copyOf(holders);
    this.id = id;
    this.setup = setup;
    this.needsOrder = needsOrder;
    this.keysInMemory = keysInMemory;
    this.runsPastSources = runsPastSources;
  }

  /** Has it serve queries. */
  public void exhibit(Exhibit how) {
    exhibit = how;
  }

  /** The side output that carries one of a step's outputs after the first. */
  public static OutputTag<EventBlock> side(int output) {
    return new OutputTag<>("output " + output, EventBlockType.INSTANCE);
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    Map<String, Store> stores = new HashMap<>();
    storage = storage(stores, context.isRestored());
    moment = exhibit == null ? Moment.START : Moment.in(storage);
    sides = new ArrayList<>();
    releases = new ArrayList<>();
    logic = setup.factory().create(storage, this);
    int arity = setup.inlets().get(0).row().size();
    agenda = needsOrder ? agenda(arity) : null;
    clock = new SourceClock(storage);
    event = new EventCursor(arity);
    held = new HeldGauges(holders, stores, storage.ownShards(), this);
    if (context.isRestored()) {
      held.count();
    }
  }

  private Agenda agenda(int arity) throws IOException {
    File[] scratch = getContainingTask().getEnvironment().getIOManager().getSpillingDirectories();
    Path own =
        scratch[getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() % scratch.length]
            .toPath();
    Agenda made =
        new Agenda(
            storage,
            Inlets.entrances(setup.inlets()),
            setup.doors(),
            () -> new ExternalSort(arity, own));
    onClose(made::close);
    return made;
  }

  private Storage storage(Map<String, Store> stores, boolean restored) {
    CheckpointableKeyedStateBackend<Integer> backend =
        (CheckpointableKeyedStateBackend<Integer>) this.<Integer>getKeyedStateBackend();
    int[] addresses =
        Shards.addresses(getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks());
    InternalTimerService<String> timers =
        getInternalTimerService("alarms", StringSerializer.INSTANCE, this);
    KeyGroupRange own = backend.getKeyGroupRange();
    boolean onHeap = backend instanceof HeapKeyedStateBackend<?>;
    return new Storage(
        name -> stores.computeIfAbsent(name, any -> new KeyedStore(backend, addresses, name)),
        // On the heap no key leaves memory, so its alarm can stay there too.
        onHeap ? null : new KeyedTimers(timers, backend, shard -> addresses[shard]),
        addresses.length,
        own.getStartKeyGroup(),
        own.getEndKeyGroup(),
        restored,
        onHeap ? Integer.MAX_VALUE : keysInMemory,
        onHeap ? HEAP_PAGE : DISK_PAGE,
        UnaryOperator.identity());
  }

  @Override
  public EventBlockBuilder next(int index) {
    if (index == 0) {
      return next();
    }
    while (sides.size() < index) {
      sides.add(new Side(side(sides.size() + 1), new EventBlockBuilder()));
    }
    Side side = sides.get(index - 1);
    if (side.rows().isFull()) {
      emit(side.tag(), side.rows().build());
    }
    return side.rows();
  }

  @Override
  void flush() {
    super.flush();
    for (Side side : sides) {
      if (!side.rows().isEmpty()) {
        emit(side.tag(), side.rows().build());
      }
    }
  }

  @Override
  public void gauge(String node, String name, LongSupplier value) {
    metricsOf(node).gauge(name, value::getAsLong);
  }

  @Override
  void process(EventBlock block) throws IOException {
    if (block.content() == EventBlock.Content.CLOCK) {
      clock.advance(event.openAtLast(block).time());
    } else if (agenda != null) {
      agenda.add(block);
    } else {
      for (event.open(block); event.next(); ) {
        logic.onEvent(event);
      }
      logic.catchUp();
    }
  }

  @Override
  public void processWatermark(Watermark watermark) throws Exception {
    long time = watermark.getTimestamp();
    ending = time == Long.MAX_VALUE;
    if (ending) {
      logic.onSourcesEnded(clock.time());
    }
    if (exhibit != null) {
      moment = moment.after(time, clock.time());
      time = ending ? Objects.requireNonNullElse(exhibit.limit(), moment.time()) : time;
    }
    advanceTo(time);
    if (time != watermark.getTimestamp()) {
      output.emitWatermark(watermark);
    }
  }

  private void advanceTo(long time) throws IOException {
    if (agenda != null) {
      long last = Long.MAX_VALUE;
      for (EventCursor due = agenda.poll(time); due != null; due = agenda.poll(time)) {
        // One event can give any number of rows, which the steps downstream should not have to
        // hold.
        if (due.time() > last && owesWatermark()) {
          finishUpTo(last);
        }
        last = due.time();
        logic.onEvent(due);
      }
    }
    finishUpTo(time);
  }

  private void finishUpTo(long time) throws IOException {
    logic.catchUp();
    fireTimers(time);
    logic.onTime(time);
    watermark(time);
  }

  @Override
  public boolean owesWatermark() {
    return bytesGiven() - givenAtWatermark >= BETWEEN_WATERMARKS && (!ending || runsPastSources);
  }

  @Override
  public void fireTimers(long time) throws IOException {
    if (ending && exhibit == null && logic.isQuiet()) {
      return;
    }
    try {
      getTimeServiceManager().orElseThrow().advanceWatermark(new Watermark(time));
    } catch (Exception failure) {
      throw new IOException("A timer failed", failure);
    }
  }

  @Override
  public void watermark(long time) {
    flush();
    givenAtWatermark = bytesGiven();
    output.emitWatermark(new Watermark(logic.givenUpTo(time)));
  }

  @Override
  public void later(Runnable work) {
    try {
      getContainingTask().getEnvironment().getMainMailboxExecutor().execute(work::run, id);
    } catch (RejectedExecutionException ended) {
      // The task has ended, and after a restore it starts that work again.
    }
  }

  @Override
  public void close() throws Exception {
    super.close();
    if (releases != null) {
      releases.forEach(Runnable::run);
    }
  }

  @Override
  public void onClose(Runnable release) {
    releases.add(release);
  }

  @Override
  public void onEventTime(InternalTimer<Integer, String> timer) throws IOException {
    logic.onTimer(KeyedTimers.keyOf(timer), timer.getTimestamp());
  }

  @Override
  public void onProcessingTime(InternalTimer<Integer, String> timer) {
    throw new IllegalStateException("No step sets a timer on the wall clock.");
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    if (agenda != null) {
      agenda.save();
    }
  }

  /** Flink may write out its timers before {@link #snapshotState}, and saving a key can set one. */
  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) throws IOException {
    logic.save();
    held.count();
    if (exhibit != null) {
      moment.save(storage);
      lastCheckpoint = ending && lastCheckpoint == 0 ? checkpointId : lastCheckpoint;
    }
  }

  /**
   * All its tasks learn of the end between the same two checkpoints, so the first speaks for all.
   */
  @Override
  public void notifyCheckpointComplete(long checkpointId) throws Exception {
    super.notifyCheckpointComplete(checkpointId);
    Keepsake keepsake = exhibit == null ? null : exhibit.keepsake();
    if (keepsake != null
        && lastCheckpoint > 0
        && checkpointId >= lastCheckpoint
        && storage.first() == 0) {
      keepsake.keep(getOperatorID(), checkpointId);
    }
  }
}
