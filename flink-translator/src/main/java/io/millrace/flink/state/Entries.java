package io.millrace.flink.state;

import io.millrace.flink.row.Key;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/**
 * A table of keys with their state. Entries are changed in memory and written to the store at
 * checkpoints, or when there are too many, so a busy key costs no access to the store for each
 * event.
 */
public final class Entries<E extends Entry> implements Allowance.Keys {
  private static final String ENTRIES = "entries";

  /** So many uses between two evictions make an entry busy. */
  private static final int BUSY = 4;

  private final Storage storage;
  private final Store store;
  private final long table;
  private final Function<Key, E> blank;
  private final EntrySet<E> inMemory;
  private final Census census;
  private final Allowance allowance;

  /** Whether the store may hold entries that are not in memory. */
  private boolean partial;

  /** Is shown an entry. */
  public interface Visitor<E> {
    void visit(E entry) throws IOException;
  }

  /**
   * An empty table.
   *
   * @param table tells it from the step's other tables
   * @param expected about how many entries it will have
   */
  public Entries(Storage storage, long table, Function<Key, E> blank, int expected) {
    this.storage = storage;
    this.store = storage.store(ENTRIES);
    this.table = table;
    this.blank = blank;
    this.inMemory = new EntrySet<>(expected);
    this.census = new Census(storage, table);
    this.allowance = new Allowance(storage);
  }

  /** Every table that the task had before it started, by its number. */
  public static <E extends Entry> NavigableMap<Long, Entries<E>> restore(
      Storage storage, Function<Key, E> blank) throws IOException {
    NavigableMap<Long, Entries<E>> tables = new TreeMap<>();
    Census.read(
        storage.store(Census.STORE),
        storage.restoredShards(),
        (shard, table, held) -> {
          Entries<E> entries =
              tables.computeIfAbsent(table, any -> new Entries<>(storage, table, blank, 0));
          entries.census.add(shard, held);
          entries.partial = true;
        });
    return tables;
  }

  /** The only table of a step, with what it held before. */
  public static <E extends Entry> Entries<E> of(Storage storage, Function<Key, E> blank)
      throws IOException {
    return restore(storage, blank).getOrDefault(0L, new Entries<>(storage, 0, blank, 0));
  }

  /** The key's entry if it has one, to be read. */
  public @Nullable E find(Key key) throws IOException {
    E entry = inMemory.get(key);
    if (entry == null) {
      byte[] saved = partial ? store.get(shard(key), table, key.toBytes()) : null;
      if (saved == null) {
        return null;
      }
      entry = load(key, saved);
      inMemory.add(entry);
    }
    entry.uses++;
    return entry;
  }

  /** The key's entry, about to be changed. It is a blank one if the key had none. */
  public E change(Key key) throws IOException {
    E entry = find(key);
    if (entry == null) {
      entry = blank.apply(key);
      inMemory.add(entry);
    }
    entry.dirty = true;
    return entry;
  }

  /** Fetches the entries of the first so many keys into the processor's cache. */
  public void prefetch(Key[] keys, int count) {
    inMemory.prefetch(keys, count);
  }

  /** Notes that an entry in memory is about to be changed. */
  public void touch(E entry) {
    entry.dirty = true;
  }

  public void remove(E entry) throws IOException {
    inMemory.remove(entry);
    if (entry.stored) {
      int shard = shard(entry);
      store.remove(shard, table, entry.toBytes());
      census.add(shard, -entry.heldWhenStored);
    }
  }

  public int inMemory() {
    return inMemory.size();
  }

  /** Brings the store up to date. */
  public void save() throws IOException {
    save(inMemory);
    census.save();
  }

  /** Evicts entries if they have used up their allowance. None may be in use. */
  public void makeRoom(Consumer<E> going) throws IOException {
    if (allowance.isSpent(inMemory.size(), this)) {
      evict(going);
    }
  }

  @Override
  public int sample(int most, DataOutput out) throws IOException {
    int count = 0;
    for (Iterator<E> some = inMemory.iterator(); count < most && some.hasNext(); count++) {
      E entry = some.next();
      out.write(entry.toBytes());
      entry.save(out);
    }
    return count;
  }

  /**
   * Leaves entries to the store, and shows each that goes. The busy ones stay, since they would be
   * loaded again at once, but never more than half.
   */
  public void evict(Consumer<E> going) throws IOException {
    List<E> evicted = new ArrayList<>();
    List<E> busy = new ArrayList<>();
    for (E entry : inMemory) {
      (entry.uses >= BUSY && busy.size() < inMemory.size() / 2 ? busy : evicted).add(entry);
      entry.uses = 0;
    }
    save(evicted);
    evicted.forEach(going);
    inMemory.clear();
    // Large, since a small table fills badly in the order of a larger one.
    inMemory.trim(2 * busy.size());
    inMemory.addAll(busy);
    partial |= !evicted.isEmpty();
  }

  private void save(Collection<E> entries) throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(256);
    for (E entry : entries) {
      if (entry.dirty) {
        int shard = shard(entry);
        int held = heldBy(entry);
        census.add(shard, held - entry.heldWhenStored);
        entry.heldWhenStored = held;
        out.clear();
        entry.save(out);
        store.put(shard, table, entry.toBytes(), out.getCopyOfBuffer());
        entry.dirty = false;
        entry.stored = true;
      }
    }
  }

  /** Shows every entry, in no set order. The visitor must not change the table. */
  public void forEach(Visitor<E> visitor) throws IOException {
    for (E entry : inMemory) {
      visitor.visit(entry);
    }
    forEachStored(visitor);
  }

  /** Shows every entry likewise, and empties the table. */
  public void drain(Visitor<E> visitor) throws IOException {
    forEach(visitor);
    for (int shard : census.shards()) {
      store.clear(shard, table);
    }
    inMemory.clear();
    census.clear();
  }

  /** Brings into memory, and shows, each entry that is only in the store. */
  public void loadAll(Visitor<E> visitor) throws IOException {
    forEachStored(
        entry -> {
          inMemory.add(entry);
          visitor.visit(entry);
        });
    partial = false;
  }

  private void forEachStored(Visitor<E> visitor) throws IOException {
    for (int shard : partial ? census.shards() : new int[0]) {
      store.forEach(
          shard,
          table,
          (name, saved) -> {
            Key key = new Key(name);
            if (!inMemory.contains(key)) {
              visitor.visit(load(key, saved));
            }
          });
    }
  }

  private E load(Key key, byte[] saved) throws IOException {
    E entry = blank.apply(key);
    entry.load(new DataInputDeserializer(saved));
    entry.stored = true;
    entry.heldWhenStored = heldBy(entry);
    return entry;
  }

  private static int heldBy(Entry entry) {
    return (int) Math.min(Integer.MAX_VALUE, entry.held());
  }

  private int shard(Key key) {
    return storage.shardOf(key);
  }
}
