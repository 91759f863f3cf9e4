package io.millrace.flink.state;

import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.event.EventBlockBuilder;
import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.EventSort;
import io.millrace.connectors.sort.ExternalSort;
import io.millrace.flink.row.Inlets;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The events that have reached a task and wait for their turn: until the watermark says that none
 * before them can still come. Sources keep it small by not running ahead of each other, and what is
 * still too much for the heap waits in files.
 */
public final class Agenda implements AutoCloseable {
  private static final long SPACE = 0;

  private final Storage storage;
  private final Store store;
  private final Inlets inlets;
  private final List<Door> doors;
  private final Supplier<ExternalSort> sorts;
  private ExternalSort events;

  /** Names the pages of one door in one shard. */
  private record Shelf(int shard, long door) {
    byte[] nameOf(long page) {
      return ByteBuffer.allocate(2 * Long.BYTES).putLong(door).putLong(page).array();
    }
  }

  /**
   * An agenda with what it held before.
   *
   * @param doors one for each inlet, or none where those cannot change. What waited at a door that
   *     is gone is left out, since a job starts from such state only if its user has agreed to
   *     that.
   */
  public Agenda(Storage storage, Inlets inlets, List<Door> doors, Supplier<ExternalSort> sorts)
      throws IOException {
    this.storage = storage;
    this.store = storage.store("agenda");
    this.inlets = inlets;
    this.doors = doors;
    this.sorts = sorts;
    this.events = sorts.get();
    for (int shard : storage.restoredShards()) {
      store.forEach(shard, SPACE, (name, page) -> restore(Pages.number(name), Pages.load(page)));
    }
  }

  private void restore(long name, EventBlock page) {
    if (doors.isEmpty()) {
      add(page);
    }
    for (Door door : doors) {
      if (door.name() == name) {
        door.claim(page);
        add(page);
      }
    }
  }

  public void add(EventBlock block) {
    events.add(EventSort.sorted(block));
  }

  /**
   * Takes the first event, unless there is none up to {@code time}. It is valid until the next
   * call.
   */
  public @Nullable EventCursor poll(long time) {
    return events.pollUpTo(time);
  }

  /**
   * Brings the store up to date. Each event goes to its key's shard, which may move to another
   * task.
   */
  public void save() throws IOException {
    for (int shard : storage.ownShards()) {
      store.clear(shard, SPACE);
    }
    try (ExternalSort saved = events) {
      events = sorts.get();
      storeAndKeep(saved);
    }
  }

  private void storeAndKeep(ExternalSort saved) throws IOException {
    EventBlockBuilder all = new EventBlockBuilder();
    Map<Shelf, EventBlockBuilder> pages = new HashMap<>();
    long number = 0;
    for (EventCursor event = saved.pollUpTo(Long.MAX_VALUE);
        event != null;
        event = saved.pollUpTo(Long.MAX_VALUE)) {
      all.add(event);
      if (all.isFull()) {
        events.add(all.build());
      }
      Shelf shelf =
          new Shelf(
              storage.shardOf(inlets.keyOf(event)),
              doors.isEmpty() ? 0 : doors.get(inlets.indexOf(event)).name());
      EventBlockBuilder page = pages.computeIfAbsent(shelf, any -> new EventBlockBuilder());
      page.add(event);
      if (page.isFull()) {
        store.put(
            shelf.shard(), SPACE, shelf.nameOf(number++), Pages.save(pages.remove(shelf).build()));
      }
    }
    for (Map.Entry<Shelf, EventBlockBuilder> page : pages.entrySet()) {
      Shelf shelf = page.getKey();
      store.put(shelf.shard(), SPACE, shelf.nameOf(number), Pages.save(page.getValue().build()));
    }
    events.add(all.build());
  }

  @Override
  public void close() {
    events.close();
  }
}
