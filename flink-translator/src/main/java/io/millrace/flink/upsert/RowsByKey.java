package io.millrace.flink.upsert;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.Place;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Logic;
import io.millrace.flink.logic.Setup;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.Upserts;
import io.millrace.flink.row.Inlet;
import io.millrace.flink.row.Key;
import io.millrace.flink.row.KeyCodec;
import io.millrace.flink.row.RowBuffer;
import io.millrace.flink.row.RowCopier;
import io.millrace.flink.row.RowIdentity;
import io.millrace.flink.state.Entries;
import io.millrace.flink.state.Storage;
import io.millrace.flink.window.PassOn;
import io.millrace.spec.graph.Updating;
import io.millrace.spec.type.Attribute;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.data.writer.BinaryRowWriter;
import org.jspecify.annotations.Nullable;

/** The work of an {@link Upserts} step. */
public final class RowsByKey implements Logic {
  /** The step, as the job graph carries it. */
  private record Form(
      Inlet inlet,
      List<Attribute> attributes,
      int expired,
      @Nullable Long flushTime,
      boolean mirrored,
      boolean logged)
      implements Setup.Factory {
    @Override
    public Logic create(Storage storage, Emitter out) throws IOException {
      return new RowsByKey(this, storage, out);
    }
  }

  /** What the instant has done to a key: the row that it had before, and its last event. */
  private static final class Touch {
    final byte @Nullable [] before;
    byte[] last = {};

    /** Whether it has taken back a row that came before the run, as a database's changes do. */
    boolean retractsOlder;

    Touch(byte @Nullable [] before) {
      this.before = before;
    }
  }

  private final Form form;
  private final Emitter out;
  private final Entries<Rows> entries;
  private final KeyCodec keys;
  private final RowIdentity identity;
  private final RowCopier copier;
  private final RowBuffer row;
  private final EventCursor one;
  private final EventCursor other;
  private final Place place = new Place();
  private final Map<Rows, Touch> touched = new LinkedHashMap<>();
  private long instant;

  /**
   * A key that has lost its last row. It is not dropped at once, since its next row often follows.
   */
  private @Nullable Rows emptied;

  private RowsByKey(Form form, Storage storage, Emitter out) throws IOException {
    List<Attribute> input = form.inlet().row();
    this.form = form;
    this.out = out;
    entries = Entries.of(storage, Rows::new);
    keys = KeyCodec.of(form.inlet());
    identity = new RowIdentity(input, form.attributes());
    copier = new RowCopier(input, form.attributes());
    row = new RowBuffer(form.attributes().size() + (form.flushTime() == null ? 1 : 0));
    one = new EventCursor(input.size());
    other = new EventCursor(input.size());
  }

  public static Setup setup(Upserts step, Plan plan) {
    Inlet inlet = Inlet.of(step, plan).get(0);
    if (step.overtakes()) {
      return LatestByKey.setup(inlet);
    } else if (step.onlyOrders()) {
      return new Setup(
          inlet.layout(), List.of(inlet), List.of(), (storage, out) -> new PassOn(out));
    }
    int expired = step.expired().map(inlet.row()::indexOf).orElse(-1);
    return new Setup(
        "key "
            + inlet.key()
            + "\nthe events of each key "
            + inlet.row()
            + "\nfinal "
            + (step.flushTime() != null),
        List.of(inlet),
        List.of(),
        new Form(
            inlet,
            step.attributes(),
            expired,
            step.flushTime(),
            step.reader() != Updating.NEVER,
            step.logged()));
  }

  @Override
  public void onEvent(EventCursor event) throws IOException {
    if (event.time() != instant) {
      release();
      instant = event.time();
    }
    Rows rows = rowsOf(keys.encode(event));
    if (form.logged() && rows.outdates(event, one)) {
      return;
    }
    List<byte[]> held = rows.events;
    if (form.flushTime() == null) {
      Touch touch = touched.computeIfAbsent(rows, key -> new Touch(latest(key)));
      touch.last = event.copy();
      touch.retractsOlder |= held.isEmpty() && event.row().getBoolean(form.expired());
    }
    if (form.expired() < 0 && !held.isEmpty()) {
      if (event.compareTo(one.at(held.get(0), 0)) > 0) {
        held.set(0, event.copy());
      }
    } else if (form.expired() < 0 || !event.row().getBoolean(form.expired())) {
      if (form.logged()) {
        held.clear();
      }
      held.add(event.copy());
    } else {
      retract(event, held);
      if (held.isEmpty() && touched.isEmpty()) {
        emptied = rows;
      }
    }
  }

  private Rows rowsOf(Key key) throws IOException {
    Rows last = emptied;
    if (last != null && last.equals(key)) {
      emptied = null;
      return last;
    }
    dropEmptied();
    if (touched.isEmpty()) {
      entries.makeRoom(any -> {});
    }
    return entries.change(key);
  }

  private void dropEmptied() throws IOException {
    if (emptied != null) {
      entries.remove(emptied);
      emptied = null;
    }
  }

  @Override
  public void catchUp() throws IOException {
    dropEmptied();
  }

  /** Where no row is equal, as after a function that is not repeatable, the oldest goes. */
  private void retract(EventCursor event, List<byte[]> held) {
    if (held.size() <= 1) {
      held.clear();
      return;
    }
    Key gone = identity.of(event.row());
    int index =
        IntStream.range(0, held.size())
            .filter(i -> identityOf(held.get(i)).equals(gone))
            .findFirst()
            .orElse(0);
    held.remove(index);
  }

  private Key identityOf(byte[] event) {
    return identity.of(one.at(event, 0).row());
  }

  private byte @Nullable [] latest(Rows rows) {
    return rows.events.stream().max((a, b) -> one.at(a, 0).compareTo(other.at(b, 0))).orElse(null);
  }

  /** Gives what the instant has changed. */
  private void release() throws IOException {
    if (touched.isEmpty()) {
      return;
    }
    for (Map.Entry<Rows, Touch> entry : touched.entrySet()) {
      Touch touch = entry.getValue();
      byte[] before = touch.before;
      byte[] after = latest(entry.getKey());
      if (form.mirrored() || touch.retractsOlder || differ(before, after)) {
        byte[] shown = after != null ? after : before != null ? before : touch.last;
        write(shown).writeBoolean(form.attributes().size(), after == null);
        out.next().add(other.at(touch.last, 0), row.finish());
      }
      if (after == null) {
        entries.remove(entry.getKey());
      }
    }
    touched.clear();
  }

  private boolean differ(byte @Nullable [] before, byte @Nullable [] after) {
    if (before == null || after == null) {
      return before != null || after != null;
    }
    return !identityOf(before).equals(identityOf(after));
  }

  private BinaryRowWriter write(byte[] event) {
    copier.copy(one.at(event, 0).row(), row.start());
    return row.writer();
  }

  @Override
  public void onCauseEnded(long time) throws IOException {
    release();
  }

  @Override
  public void onTime(long time) throws IOException {
    release();
    Long flushTime = form.flushTime();
    if (flushTime != null && time >= flushTime) {
      entries.drain(
          rows -> {
            write(requireNonNull(latest(rows)));
            rows.appendTo(place.start(Place.CLOSE, 0).endCause(), 0, rows.length());
            out.next().add(flushTime, place, row.finish());
          });
    }
  }

  @Override
  public void save() throws IOException {
    entries.save();
  }
}
