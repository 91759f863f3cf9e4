package io.millrace.flink.bucket;

import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.Place;
import io.millrace.flink.aggregate.Aggregates;
import io.millrace.flink.aggregate.Removal;
import io.millrace.flink.codegen.Kernel;
import io.millrace.flink.join.Passive;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Partition;
import io.millrace.flink.logic.Partitions;
import io.millrace.flink.logic.RecordText;
import io.millrace.flink.logic.Reject;
import io.millrace.flink.logic.Viewer;
import io.millrace.flink.plan.Aggregation;
import io.millrace.flink.row.Key;
import io.millrace.flink.row.KeyCodec;
import io.millrace.flink.row.RowBuffer;
import io.millrace.flink.row.RowCopier;
import io.millrace.flink.state.Entries;
import io.millrace.flink.state.Storage;
import io.millrace.flink.table.Index;
import io.millrace.flink.window.Span;
import io.millrace.spec.expression.function.ExpressionFailure;
import io.millrace.spec.graph.Schedule;
import io.millrace.spec.type.Attribute;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.writer.BinaryRowWriter;
import org.jspecify.annotations.Nullable;

/** The part of an aggregation that one task holds. */
final class Buckets implements Passive {
  private final BucketForm form;
  private final Partitions<Group> groups;
  private final Index[] indexes;
  private final KeyCodec keys;
  private final KeyCodec[] sought;

  /** For each period, the oldest bucket that is still there. */
  private final Span[] oldest;

  private final Results results;
  private final RowBuffer keyRow;
  private final RowCopier keyCopier;
  private final RowCopier resultCopier;
  private final RowBuffer totals;
  private final Kernel select;
  private final RowBuffer row;
  private final RecordText text;
  private final Place order = new Place();

  Buckets(BucketForm form, Storage storage, Emitter out) throws IOException {
    this.form = form;
    Aggregates aggregates = new Aggregates(form.event(), form.aggregations(), Removal.NONE);
    List<Attribute> aggregated = form.aggregations().stream().map(Aggregation::result).toList();
    results = new Results(aggregates, aggregated.size());
    keys = KeyCodec.of(form.event(), form.groups());
    sought =
        form.readings().stream()
            .map(way -> KeyCodec.of(way.event(), way.values()))
            .toArray(KeyCodec[]::new);
    oldest = form.schedules().stream().map(Span::new).toArray(Span[]::new);
    keyRow = new RowBuffer(form.groups().size());
    keyCopier = new RowCopier(form.groups(), form.groups());
    resultCopier = new RowCopier(aggregated, aggregated);
    totals = new RowBuffer(form.totals().size());
    select = form.select().newKernel();
    row = new RowBuffer(form.arity());
    text = new RecordText(form.totals());
    indexes = Index.all(form.indexes(), form.spread(), storage);
    Storage byGroup = storage.shuffledBy(KeyCodec.part(form.groups(), form.spread()));
    Group.Shared shared =
        new Group.Shared(
            form,
            aggregates,
            results,
            form.schedules().stream().map(Span::new).toList(),
            byGroup,
            storage.store("closed"),
            Objects.requireNonNullElse(form.retain(), Partition.NEVER),
            group -> index(group, false));
    groups = new Partitions<>(byGroup, out, key -> new Group(key, shared), null);
  }

  @Override
  public void onEvent(EventCursor event) throws IOException {
    onTime(event.time());
    Group group = groups.change(keys.encode(event), event.time());
    if (indexes.length > 0 && group.isEmpty()) {
      index(group, true);
    }
    group.onEvent(event);
    groups.settle(group);
  }

  @Override
  public void find(int reading, EventCursor event, Viewer finder) throws IOException {
    BucketForm.Way way = form.readings().get(reading);
    BinaryRowData bounds = event.row();
    if (isNull(bounds, way.from()) || isNull(bounds, way.until())) {
      return;
    }
    long from =
        Math.max(
            firstKept(way.period(), event.time()),
            way.from() < 0 ? Long.MIN_VALUE : bounds.getLong(way.from()));
    long until = way.until() < 0 ? Long.MAX_VALUE : bounds.getLong(way.until());
    long least = way.at() < 0 ? from : Math.max(from, bounds.getLong(way.at()));
    long limit = way.at() < 0 ? until : Math.min(until, bounds.getLong(way.at()) + 1);
    Entries.Visitor<Group> shown = shown(way.period(), least, limit, event.time(), finder);
    if (way.index() != null) {
      for (Key key : indexes[way.index()].find(sought[reading].encode(event))) {
        find(key, shown);
      }
    } else if (way.values().size() == form.groups().size()) {
      find(sought[reading].encode(event), shown);
    } else {
      groups.entries().forEach(shown);
    }
  }

  @Override
  public void show(long time, int period, Viewer viewer) throws IOException {
    groups.entries().forEach(shown(period, firstKept(period, time), Long.MAX_VALUE, time, viewer));
  }

  /** Shows a group's buckets of a period, that start from one time and before another. */
  private Entries.Visitor<Group> shown(
      int period, long least, long limit, long time, Viewer finder) {
    return group -> {
      BinaryRowData key = rowOf(group);
      group.find(
          period,
          least,
          limit,
          (start, bytes, offset, length) -> {
            Reject failure = select(time, key, start, bytes, offset, length);
            if (failure != null) {
              finder.failed(failure);
            } else {
              group.appendTo(order.clear().appendLong(start ^ Long.MIN_VALUE), 0, group.length());
              finder.found(row.row(), new Key(order.toBytes()));
            }
          });
    };
  }

  @Override
  public void onSourcesEnded(long lastEventTime) {
    groups.ringOnlyUpTo(lastEventTime);
  }

  @Override
  public void onTime(long time) throws IOException {
    groups.ringUpTo(time);
  }

  @Override
  public void onTimer(Key key, long time) throws IOException {
    groups.onTimer(key, time);
  }

  @Override
  public Entries<?> entries() {
    return groups.entries();
  }

  @Override
  public void save() throws IOException {
    groups.entries().save();
    for (Index index : indexes) {
      index.save();
    }
  }

  private void find(Key key, Entries.Visitor<Group> visitor) throws IOException {
    groups.makeRoom();
    Group group = groups.entries().find(key);
    if (group != null) {
      visitor.visit(group);
    }
  }

  /** The start of the oldest bucket that is not forgotten at a time. Pages go later than that. */
  private long firstKept(int period, long time) {
    return form.retain() == null || time < -Schedule.END_OF_TIME
        ? Long.MIN_VALUE
        : oldest[period].at(time - form.retain()).start();
  }

  /** Makes a bucket's row, or else says why it has none. */
  private @Nullable Reject select(
      long time, BinaryRowData key, long start, byte[] bytes, int offset, int length) {
    BinaryRowData values = null;
    try {
      values = results.decode(bytes, offset, length);
      select.apply(time, totalsOf(key, values, start), row.writer());
      return null;
    } catch (ExpressionFailure failure) {
      return Reject.expression(form.node(), failure, text.of(totalsOf(key, values, start)));
    }
  }

  private BinaryRowData totalsOf(BinaryRowData key, @Nullable BinaryRowData values, long start) {
    BinaryRowWriter writer = totals.start();
    keyCopier.copy(key, writer);
    resultCopier.copy(values, writer, form.groups().size());
    Span.write(start, writer, form.totals().size() - 1);
    return totals.finish();
  }

  private void index(Group group, boolean present) throws IOException {
    for (Index index : indexes) {
      BinaryRowData key = rowOf(group);
      index.move(group, present ? null : key, present ? key : null);
    }
  }

  private BinaryRowData rowOf(Group group) {
    keys.decode(group, keyRow.start(), 0);
    return keyRow.finish();
  }

  private static boolean isNull(BinaryRowData event, int position) {
    return position >= 0 && event.isNullAt(position);
  }
}
