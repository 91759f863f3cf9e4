package io.millrace.flink.table;

import io.millrace.flink.codegen.Kernel;
import io.millrace.flink.codegen.KernelSource;
import io.millrace.flink.plan.HiddenNames;
import io.millrace.flink.row.Key;
import io.millrace.flink.row.KeyCodec;
import io.millrace.flink.row.RowBuffer;
import io.millrace.flink.state.Entries;
import io.millrace.flink.state.Entry;
import io.millrace.flink.state.Pages;
import io.millrace.flink.state.Storage;
import io.millrace.spec.expression.Column;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.type.Attribute;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.jspecify.annotations.Nullable;

/** Finds the ids of a table's rows by the values of some terms. */
public final class Index {
  /**
   * An index, as the job graph carries it.
   *
   * @param terms what it orders rows by; a plain column has its own name
   * @param kernel gives those for a row
   */
  public record Form(List<Attribute> terms, KernelSource kernel) implements Serializable {
    public static Form of(List<Attribute> rows, List<Expr> terms, ZoneId zone) {
      List<Column> columns =
          terms.stream().map(term -> new Column(HiddenNames.of(term).name(), term)).toList();
      return new Form(
          columns.stream().map(Column::attribute).toList(),
          KernelSource.ofColumns(rows, columns, zone));
    }
  }

  private final Kernel terms;
  private final RowBuffer values;
  private final KeyCodec keys;
  private final Entries<Ids> entries;

  /** The ids of the rows with one value. */
  private static final class Ids extends Entry {
    final Set<Key> ids = new ObjectLinkedOpenHashSet<>(1);

    Ids(Key key) {
      super(key);
    }

    @Override
    protected long held() {
      return 0;
    }

    @Override
    protected void save(DataOutput out) throws IOException {
      out.writeInt(ids.size());
      for (Key id : ids) {
        Pages.write(id.toBytes(), out);
      }
    }

    @Override
    protected void load(DataInput in) throws IOException {
      for (int left = in.readInt(); left > 0; left--) {
        ids.add(new Key(Pages.read(in)));
      }
    }
  }

  /** An index whose terms include the columns by which the table is spread. */
  private Index(Form form, List<Attribute> spread, Storage storage) throws IOException {
    terms = form.kernel().newKernel();
    values = new RowBuffer(form.terms().size());
    keys = KeyCodec.of(form.terms(), form.terms());
    entries = Entries.of(storage.shuffledBy(KeyCodec.part(form.terms(), spread)), Ids::new);
  }

  /** The indexes of one table, each in its own part of the storage. */
  public static Index[] all(List<Form> forms, List<Attribute> spread, Storage storage)
      throws IOException {
    Index[] indexes = new Index[forms.size()];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = new Index(forms.get(i), spread, storage.part("index " + i));
    }
    return indexes;
  }

  /** The ids with a value, until the index next changes. */
  public Collection<Key> find(Key value) throws IOException {
    makeRoom();
    Ids found = entries.find(value);
    return found == null ? List.of() : found.ids;
  }

  /** Follows a row that is inserted, updated or deleted. */
  public void move(Key id, @Nullable BinaryRowData before, @Nullable BinaryRowData after)
      throws IOException {
    Key from = before == null ? null : valueOf(before).copy();
    Key to = after == null ? null : valueOf(after);
    if (Objects.equals(from, to)) {
      return;
    }
    makeRoom();
    if (from != null) {
      Ids old = entries.change(from);
      old.ids.remove(id);
      if (old.ids.isEmpty()) {
        entries.remove(old);
      }
    }
    if (to != null) {
      entries.change(to).ids.add(id.copy());
    }
  }

  public void save() throws IOException {
    entries.save();
  }

  private Key valueOf(BinaryRowData row) {
    terms.apply(0, row, values.writer());
    return keys.encode(values.row());
  }

  private void makeRoom() throws IOException {
    entries.makeRoom(ids -> {});
  }
}
