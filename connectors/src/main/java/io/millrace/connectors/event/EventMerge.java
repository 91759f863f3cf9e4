package io.millrace.connectors.event;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges runs of events, each already in order, into one order. Runs may be added at any time. */
public final class EventMerge {
  private final int arity;
  private final PriorityQueue<Run> waiting = new PriorityQueue<>();
  private final EventBlockBuilder merged = new EventBlockBuilder();
  private final EventCursor probe = new EventCursor(0);

  /**
   * The run of the event that was given last. It stays out of the queue for as long as it leads.
   */
  private @Nullable Run leader;

  private long bytesHeld;

  /** A merge of rows of {@code arity} fields. */
  public EventMerge(int arity) {
    this.arity = arity;
  }

  /** Adds a block whose events are in any order. */
  public void add(EventBlock block) {
    addSorted(EventSort.sorted(block));
  }

  /** Adds a block whose events are in order. */
  public void addSorted(EventBlock block) {
    bytesHeld += block.length();
    add(new Run(new EventCursor(arity), List.of(block).iterator(), block.length()));
  }

  /** Adds blocks whose events are in order from the first to the last. They are read as needed. */
  public void addRun(Iterator<EventBlock> blocks) {
    add(new Run(new EventCursor(arity), blocks, 0));
  }

  private void add(Run run) {
    if (advance(run)) {
      waiting.add(run);
    }
  }

  private boolean advance(Run run) {
    if (run.advance()) {
      return true;
    }
    bytesHeld -= run.bytesHeld;
    return false;
  }

  /** The size of the single blocks that have not been taken to their end. */
  public long bytesHeld() {
    return bytesHeld;
  }

  /** Moves what is left of those blocks to a merge of their own. */
  public EventMerge takeHeld() {
    if (leader != null) {
      add(leader);
      leader = null;
    }
    EventMerge held = new EventMerge(arity);
    waiting.stream().filter(run -> run.bytesHeld > 0).forEach(held.waiting::add);
    waiting.removeIf(run -> run.bytesHeld > 0);
    held.bytesHeld = bytesHeld;
    bytesHeld = 0;
    return held;
  }

  /**
   * Takes the first event, unless there is none or its time is after {@code limit}. The cursor is
   * valid until the next call.
   */
  public @Nullable EventCursor poll(long limit) {
    Run run = leader;
    if (run == null || !advance(run)) {
      run = waiting.poll();
    } else if (!waiting.isEmpty() && waiting.element().compareTo(run) < 0) {
      Run overtaken = run;
      run = waiting.remove();
      waiting.add(overtaken);
    }
    if (run != null && run.event.time() > limit) {
      waiting.add(run);
      run = null;
    }
    leader = run;
    return run == null ? null : run.event;
  }

  /**
   * Takes about a block's worth of the first events, or gives null if there are none. A block that
   * no other run reaches into is passed on as it is.
   */
  public @Nullable EventBlock pollBlock() {
    return pollBlock(EventBlockBuilder.FULL);
  }

  /** The same, but merges no further once it has {@code bytes}, if that is less than a block. */
  public @Nullable EventBlock pollBlock(int bytes) {
    while (!merged.isFull() && merged.length() < bytes && poll(Long.MAX_VALUE) != null) {
      Run run = requireNonNull(leader);
      if (run.event.offset() == 0 && leadsToEndOfBlock(run)) {
        if (merged.isEmpty()) {
          run.event.moveTo(probe.offset());
          return run.block;
        }
        waiting.add(run);
        leader = null;
        break;
      }
      merged.add(run.event);
    }
    return merged.isEmpty() ? null : merged.build();
  }

  /** If it does, and the block is worth sending alone, leaves the probe at its last event. */
  private boolean leadsToEndOfBlock(Run run) {
    EventBlock block = requireNonNull(run.block);
    if (block.length() < EventBlockBuilder.FULL / 8) {
      return false;
    }
    probe.openAtLast(block);
    return waiting.isEmpty() || probe.compareTo(waiting.element().event) <= 0;
  }

  private static final class Run implements Comparable<Run> {
    final EventCursor event;
    final Iterator<EventBlock> blocks;
    final int bytesHeld;
    @Nullable EventBlock block;

    Run(EventCursor event, Iterator<EventBlock> blocks, int bytesHeld) {
      this.bytesHeld = bytesHeld;
      this.event = event;
      this.blocks = blocks;
    }

    boolean advance() {
      while (!event.next()) {
        if (!blocks.hasNext()) {
          return false;
        }
        block = blocks.next();
        event.open(block);
      }
      return true;
    }

    @Override
    public int compareTo(Run other) {
      return event.compareTo(other.event);
    }
  }
}
