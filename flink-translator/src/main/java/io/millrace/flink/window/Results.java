package io.millrace.flink.window;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.event.EventBlockBuilder;
import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.Place;
import io.millrace.flink.aggregate.Accumulator;
import io.millrace.flink.aggregate.Aggregates;
import io.millrace.flink.aggregate.Removal;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.RecordText;
import io.millrace.flink.logic.Reject;
import io.millrace.flink.plan.Emission;
import io.millrace.flink.plan.EmittingStep;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.Keys;
import io.millrace.flink.row.Key;
import io.millrace.flink.row.KeyCodec;
import io.millrace.flink.row.RowBuffer;
import io.millrace.flink.row.RowCopier;
import io.millrace.spec.expression.function.ExpressionFailure;
import io.millrace.spec.type.Attribute;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.writer.BinaryRowWriter;
import org.jspecify.annotations.Nullable;

/**
 * Makes the rows that a step gives, and gives each its place. The rows of a batch are given between
 * two calls that start one; the facts stay as they were last set.
 */
final class Results {
  private final String node;
  private final Keys keys;
  private final Emitter out;
  private final Aggregates aggregates;
  private final KeyCodec outerKeys;
  private final KeyCodec innerKeys;
  private final boolean grouped;
  private final RowCopier carried;
  private final RowBuffer row;
  private final Fact[] facts;
  private final int firstAggregate;
  private final int firstFact;
  private final int gate;
  private final boolean tellsOrigins;
  private final Place origin = new Place();
  private final RecordText eventText;
  private final RecordText groupText;
  private final Place place = new Place();

  private long time;
  private boolean expired;
  private long start;
  private long end;
  private long lastTime;

  Results(EmittingStep step, List<Attribute> input, Removal removal, Emitter out) {
    Emission emission = step.emission();
    this.node = step.node();
    this.keys = step.keys();
    this.out = out;
    tellsOrigins = emission.facts().contains(Fact.ORIGIN);
    eventText = new RecordText(input);
    groupText = new RecordText(keys.all());
    List<Attribute> remembered = step.remembered(input);
    aggregates = new Aggregates(remembered, emission.aggregations(), removal);
    outerKeys = KeyCodec.of(input, step);
    innerKeys = KeyCodec.of(remembered, keys.inner());
    grouped = !keys.inner().isEmpty();
    carried = new RowCopier(input, emission.carried());
    int arity = step.output(input).size();
    row = new RowBuffer(arity);
    facts = emission.facts().toArray(Fact[]::new);
    firstFact = arity - facts.length;
    firstAggregate = firstFact - emission.aggregations().size();
    gate = emission.gate() == null ? -1 : remembered.indexOf(emission.gate());
  }

  Aggregates aggregates() {
    return aggregates;
  }

  Totals newTotals() {
    return new Totals(aggregates, grouped);
  }

  /** The event's group within its key's {@link Totals}. It is valid until the next call. */
  @Nullable Key groupOf(EventCursor event) {
    return grouped ? innerKeys.encode(event) : null;
  }

  /** Whether the event passes the step's gate. */
  boolean sees(EventCursor event) {
    return gate < 0 || (!event.row().isNullAt(gate) && event.row().getBoolean(gate));
  }

  Results expired(boolean value) {
    expired = value;
    return this;
  }

  /** Sets the facts of a batch. */
  void span(long spanStart, long spanEnd, long lastEventTime) {
    start = spanStart;
    end = spanEnd;
    lastTime = lastEventTime;
  }

  /** The place of the rows to come, for the caller to put together, and their time. */
  Place placeAt(long rowTime) {
    time = rowTime;
    return place;
  }

  /** Starts the batch of a key's partition that closes at a time. */
  Place closeAt(long closeTime, Key key) {
    key.appendTo(placeAt(closeTime).start(Place.CLOSE, 0), 0, partitionEnd(key));
    return place.endCause();
  }

  /** Starts the batch of a key's partition within the batch that the key names. */
  Place closeWithin(long batchTime, Key key) {
    key.appendTo(
        outerKeys.startInBatch(key, placeAt(batchTime)),
        outerKeys.endOf(key, 0),
        partitionEnd(key));
    return place;
  }

  /** Gives a row at the time and place that were last set. */
  void give(BinaryRowData result) {
    out.next().add(time, place, result);
  }

  /** Gives a row at the place of an event. */
  void giveAt(EventCursor event, BinaryRowData result) {
    out.next().add(event, result);
  }

  /** Gives again, in the batch that was last started, a row that {@link #keep} put aside. */
  void giveAgain(EventCursor kept) {
    place.nextInBatch().appendWithinBatch(kept);
    give(kept.row());
  }

  /** Whether its rows say which event they stand for, so that a join can hold them in step. */
  boolean tellsOrigins() {
    return tellsOrigins;
  }

  /** Tells that join of a row that {@link #keep} put aside, and that is now forgotten. */
  void tellForgotten(long forgotten, EventCursor kept) {
    tellForgotten(forgotten, kept, kept.row().copy());
  }

  /** Likewise, for an event and its row. It is marked as neither current nor expired. */
  void tellForgotten(long forgotten, EventCursor event, BinaryRowData result) {
    result.setNullAt(firstFact + Arrays.asList(facts).indexOf(Fact.EXPIRED));
    placeAt(forgotten).start(Place.DUE, 0).appendOrigin(event).endCause();
    give(result);
  }

  /** The row that was made last as an event, marked as expired if the step says which rows are. */
  EventCursor keep(EventBlockBuilder scratch, EventCursor cursor) {
    for (int i = 0; i < facts.length; i++) {
      if (facts[i] == Fact.EXPIRED) {
        row.row().setBoolean(firstFact + i, true);
      }
    }
    scratch.add(time, place, row.row());
    scratch.lend(cursor).next();
    return cursor;
  }

  /** The row for an event, or null if its aggregates have no value, and it has been rejected. */
  @Nullable BinaryRowData rowOf(EventCursor event, @Nullable Accumulator accumulator) {
    BinaryRowWriter writer = row.start();
    carried.copy(event.row(), writer);
    if (tellsOrigins) {
      origin.clear().appendOrigin(event);
    }
    try {
      return finish(writer, accumulator);
    } catch (ExpressionFailure failure) {
      out.reject(event, Reject.expression(node, failure, eventText.of(event.row())));
      return null;
    }
  }

  /** Makes an event's row in the batch, where it keeps the order of the place that it had. */
  void inBatch(EventCursor event, Consumer<BinaryRowData> taker) {
    if (sees(event)) {
      place.nextInBatch().appendOrigin(event);
      taker.accept(requireNonNull(rowOf(event, null)));
    }
  }

  /** Makes the row of each of a key's groups in the batch, in key order. */
  void inBatch(Key key, Totals totals, Consumer<BinaryRowData> taker) {
    totals.forEach((group, accumulator) -> inBatch(key, group, accumulator, taker));
  }

  void inBatch(
      Key key, @Nullable Key group, Accumulator accumulator, Consumer<BinaryRowData> taker) {
    BinaryRowWriter writer = row.start();
    key.appendTo(place.nextInBatch(), partitionEnd(key), key.length());
    outerKeys.decode(key, writer, 0);
    if (grouped && group != null) {
      group.appendTo(place, 0, group.length());
      innerKeys.decode(group, writer, keys.partitions().size() + keys.spread().size());
    }
    try {
      taker.accept(finish(writer, accumulator));
    } catch (ExpressionFailure failure) {
      out.reject(time, place, Reject.expression(node, failure, groupText.of(row.finish())));
    }
  }

  private BinaryRowData finish(BinaryRowWriter writer, @Nullable Accumulator accumulator) {
    if (accumulator != null) {
      aggregates.write(accumulator, writer, firstAggregate);
    }
    for (int i = 0; i < facts.length; i++) {
      long instant =
          facts[i] == Fact.WINDOW_START ? start : facts[i] == Fact.WINDOW_END ? end : lastTime;
      if (facts[i] == Fact.EXPIRED) {
        writer.writeBoolean(firstFact + i, expired);
      } else if (facts[i] == Fact.ORIGIN) {
        writer.writeBinary(firstFact + i, origin.toBytes());
      } else {
        Span.write(instant, writer, firstFact + i);
      }
    }
    return row.finish();
  }

  private int partitionEnd(Key key) {
    return outerKeys.endOf(key, keys.partitions().size());
  }
}
