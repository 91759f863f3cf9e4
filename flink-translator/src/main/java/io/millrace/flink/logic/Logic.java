package io.millrace.flink.logic;

import io.millrace.connectors.event.EventCursor;
import io.millrace.flink.row.Key;
import java.io.IOException;

/**
 * The work of one task of a keyed step. On a loop through a table it must keep step with the others
 * there, and only then are {@link #nextWake}, {@link #onDue} and {@link #onCauseEnded} called.
 */
public interface Logic {

  /** Takes an event; in order, if the step needs that. */
  void onEvent(EventCursor event) throws IOException;

  /** Finishes with the events that it has taken. It follows each run of them. */
  default void catchUp() throws IOException {}

  /** Learns that every event up to and including {@code time} has come. */
  void onTime(long time) throws IOException;

  /** Learns the same for one key, of the time for which it had set a timer. */
  default void onTimer(Key key, long time) throws IOException {}

  /** Whether its timers only free memory, and so need not fire once the input has ended. */
  default boolean isQuiet() {
    return false;
  }

  /**
   * Learns that the sources upstream have ended, and when their last event was. Events may still
   * follow.
   */
  default void onSourcesEnded(long lastEventTime) {}

  /** The earliest time at which it may give rows though no event comes. */
  default long nextWake() {
    return Partition.NEVER;
  }

  /** Does what falls due at that time, which precedes the instant's events. */
  default void onDue(long time) throws IOException {}

  /** Learns that the batches of the events so far, the last of which had this time, are whole. */
  default void onCauseEnded(long time) throws IOException {}

  /** The time up to which it has given its rows, now that it has had all events up to this one. */
  default long givenUpTo(long time) {
    return time;
  }

  /**
   * Shows a query the rows that it holds, in any order.
   *
   * @param time that up to which it has had all events
   * @param period of an aggregation, the index of the length whose buckets are wanted
   */
  default void show(long time, int period, Viewer viewer) throws IOException {
    throw new IllegalStateException("No query reads this step.");
  }

  /** Brings the stores up to date, ahead of a checkpoint. */
  default void save() throws IOException {}
}
