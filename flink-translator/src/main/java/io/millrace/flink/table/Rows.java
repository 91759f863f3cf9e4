package io.millrace.flink.table;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.event.EventCursor;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Partition;
import io.millrace.flink.logic.Partitions;
import io.millrace.flink.row.Key;
import io.millrace.flink.row.KeyCodec;
import io.millrace.flink.state.Pages;
import io.millrace.flink.state.Storage;
import io.millrace.spec.type.Attribute;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table in one task, each under its id, and their indexes. An id sorts as the rows
 * should: it is the primary key, or else the values by which the table is spread and then the place
 * of the event that inserted the row.
 */
final class Rows {
  private final Partitions<Row> rows;
  private final Index[] indexes;
  private final BinaryRowData view;
  private final MemorySegment[] viewed = new MemorySegment[1];

  /** Is shown a row, until it returns. */
  interface Visitor {
    void visit(Row row) throws IOException;
  }

  /** A row is forgotten as a silent key is, and its last write is when it was last seen. */
  final class Row extends Partition {
    private byte @Nullable [] bytes;

    private Row(Key id) {
      super(id);
    }

    /** Its values, until those of another row are asked for. */
    BinaryRowData values() {
      byte[] own = requireNonNull(bytes);
      viewed[0] = MemorySegmentFactory.wrap(own);
      view.pointTo(viewed, 0, own.length);
      return view;
    }

    /** Gives it new values, or with none, deletes it. */
    private void set(@Nullable BinaryRowData values) throws IOException {
      for (Index index : indexes) {
        index.move(this, bytes == null ? null : values(), values);
      }
      if (values == null) {
        bytes = null;
        return;
      }
      if (bytes == null || bytes.length != values.getSizeInBytes()) {
        bytes = new byte[values.getSizeInBytes()];
      }
      values.getSegments()[0].get(values.getOffset(), bytes);
    }

    @Override
    public void onEvent(EventCursor event) {}

    @Override
    public boolean isEmpty() {
      return bytes == null;
    }

    @Override
    public void forget(long time) throws IOException {
      set(null);
    }

    @Override
    protected long prefetch(int depth) {
      return super.prefetch(depth) + (bytes == null ? 0 : bytes[bytes.length - 1]);
    }

    @Override
    public void saveState(DataOutput out) throws IOException {
      Pages.write(requireNonNull(bytes), out);
    }

    @Override
    public void loadState(DataInput in) throws IOException {
      bytes = Pages.read(in);
    }
  }

  Rows(TableForm form, Storage storage, Emitter out) throws IOException {
    List<Attribute> id = form.primaryKey().isEmpty() ? form.spread() : form.primaryKey();
    view = new BinaryRowData(form.rows().size());
    indexes = Index.all(form.indexes(), form.spread(), storage);
    rows =
        new Partitions<>(
            storage.shuffledBy(KeyCodec.part(id, form.spread())), out, Row::new, form.retain());
  }

  Partitions<Row> partitions() {
    return rows;
  }

  /**
   * Shows the rows that are there at a time, in any order. The visitor must not change the table.
   *
   * @param index the one in which to find the value, or null if that is an id
   */
  void find(@Nullable Integer index, Key value, long time, Visitor visitor) throws IOException {
    if (index == null) {
      find(value, time, visitor);
      return;
    }
    for (Key id : indexes[index].find(value)) {
      find(id, time, visitor);
    }
  }

  /** Shows all of them likewise. */
  void scan(long time, Visitor visitor) throws IOException {
    rows.entries().forEach(row -> show(row, time, visitor));
  }

  /** The row with an id, about to be written at a time. It is empty if there is none. */
  Row change(Key id, long time) throws IOException {
    return rows.change(id, time);
  }

  /** Gives that row new values, or with none, deletes it. */
  void write(Row row, @Nullable BinaryRowData values, long time) throws IOException {
    row.set(values);
    row.lastSeen = time;
    rows.settle(row);
  }

  void save() throws IOException {
    rows.entries().save();
    for (Index index : indexes) {
      index.save();
    }
  }

  private void find(Key id, long time, Visitor visitor) throws IOException {
    rows.makeRoom();
    Row row = rows.entries().find(id);
    if (row != null) {
      show(row, time, visitor);
    }
  }

  private void show(Row row, long time, Visitor visitor) throws IOException {
    if (!rows.isForgotten(row, time)) {
      visitor.visit(row);
    }
  }
}
