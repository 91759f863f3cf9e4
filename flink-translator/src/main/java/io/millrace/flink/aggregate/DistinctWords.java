package io.millrace.flink.aggregate;

import io.millrace.flink.row.Sortable;
import io.millrace.spec.parse.Slot;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntMaps;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.writer.BinaryRowWriter;

/** {@code count(distinct x)} of values that fit a word, which then need no object each. */
final class DistinctWords extends Aggregator {
  private final Sortable.Word form;
  private final boolean leaves;

  /** How many events have each value. Where none leaves, that is not needed, and stays 1. */
  private record Seen(Long2IntOpenHashMap values) implements Accumulator.Extra {
    @Override
    public void save(DataOutput out) throws IOException {
      out.writeInt(values.size());
      for (Long2IntMap.Entry value : Long2IntMaps.fastIterable(values)) {
        out.writeLong(value.getLongKey());
        out.writeInt(value.getIntValue());
      }
    }
  }

  DistinctWords(Slot slot, Sortable.Word form, Removal removal) {
    super(slot);
    this.form = form;
    this.leaves = removal != Removal.NONE;
  }

  @Override
  void add(Accumulator group, BinaryRowData row, long number) {
    long value = form.read(row, field);
    Long2IntOpenHashMap values = valuesOf(group);
    // The counts lie elsewhere in memory, and are not fetched unless they change.
    if (leaves || !values.containsKey(value)) {
      values.addTo(value, 1);
    }
  }

  @Override
  void remove(Accumulator group, BinaryRowData row, long number) {
    long value = form.read(row, field);
    if (valuesOf(group).addTo(value, -1) == 1) {
      valuesOf(group).remove(value);
    }
  }

  @Override
  void merge(Accumulator into, Accumulator later) {
    valuesOf(into).putAll(valuesOf(later));
  }

  @Override
  void write(Accumulator group, BinaryRowWriter writer, int position) {
    writer.writeLong(position, valuesOf(group).size());
  }

  @Override
  void writeEmpty(BinaryRowWriter writer, int position) {
    writer.writeLong(position, 0);
  }

  @Override
  Accumulator.Extra load(DataInput in) throws IOException {
    int size = in.readInt();
    // At its full size at once, since a small table fills badly in the order of a larger one.
    Long2IntOpenHashMap values = new Long2IntOpenHashMap(size);
    for (int i = 0; i < size; i++) {
      values.put(in.readLong(), in.readInt());
    }
    return new Seen(values);
  }

  private Long2IntOpenHashMap valuesOf(Accumulator group) {
    return (group.extras[extra] instanceof Seen seen
            ? seen
            : keep(group, new Seen(new Long2IntOpenHashMap(2))))
        .values();
  }
}
