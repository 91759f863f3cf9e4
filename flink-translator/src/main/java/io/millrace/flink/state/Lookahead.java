package io.millrace.flink.state;

import io.millrace.connectors.event.EventBlockBuilder;
import io.millrace.connectors.event.EventCursor;
import io.millrace.flink.row.Inlets;
import io.millrace.flink.row.Key;
import java.io.IOException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands events on in small bunches, after fetching the state of all their keys at once. With many
 * keys most of an event's time is spent waiting for memory, and these waits can overlap.
 */
public final class Lookahead {
  /** How many keys are fetched at once. */
  public static final int BUNCH = 32;

  private final Inlets[] codecs;
  private final Key[] keys = new Key[BUNCH];
  private final EventBlockBuilder bunch = new EventBlockBuilder();
  private final EventCursor cursor;
  private final Taker taker;
  private int size;

  /** Takes the events, in the order in which they were added. */
  public interface Taker {
    /** The table in which the next keys will most likely be found. */
    @Nullable Entries<?> table();

    void take(EventCursor event, Key key) throws IOException;
  }

  /** A lookahead that shows the taker rows of {@code arity} fields. */
  public Lookahead(Supplier<Inlets> inlets, int arity, Taker taker) {
    this.codecs = Stream.generate(inlets).limit(BUNCH).toArray(Inlets[]::new);
    this.cursor = new EventCursor(arity);
    this.taker = taker;
  }

  public void add(EventCursor event) throws IOException {
    keys[size] = codecs[size].keyOf(event);
    bunch.add(event);
    if (++size == BUNCH) {
      flush();
    }
  }

  /** Hands on all that has been added. */
  public void flush() throws IOException {
    Entries<?> table = taker.table();
    if (table != null) {
      table.prefetch(keys, size);
    }
    bunch.lend(cursor);
    for (int i = 0; cursor.next(); i++) {
      taker.take(cursor, keys[i]);
    }
    size = 0;
  }
}
