package io.millrace.flink.upsert;

import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.Place;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Logic;
import io.millrace.flink.logic.Setup;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.RecallStep;
import io.millrace.flink.row.Inlet;
import io.millrace.flink.row.Key;
import io.millrace.flink.row.KeyCodec;
import io.millrace.flink.row.RowBuffer;
import io.millrace.flink.row.RowCopier;
import io.millrace.flink.row.RowIdentity;
import io.millrace.flink.state.Entries;
import io.millrace.flink.state.Storage;
import io.millrace.spec.type.Attribute;
import java.io.IOException;
import java.util.List;
import org.apache.flink.table.data.writer.BinaryRowWriter;

/** The work of a {@link RecallStep}. */
public final class Recalling implements Logic {
  /** The step, as the job graph carries it. */
  private record Form(
      Inlet inlet,
      List<Attribute> compared,
      List<Attribute> attributes,
      List<Attribute> facts,
      boolean unique,
      boolean strict)
      implements Setup.Factory {
    @Override
    public Logic create(Storage storage, Emitter out) throws IOException {
      return new Recalling(this, storage, out);
    }
  }

  private final Form form;
  private final Emitter out;
  private final Entries<Rows> entries;
  private final KeyCodec keys;
  private final RowIdentity identity;
  private final RowCopier attributes;
  private final RowCopier facts;
  private final RowBuffer row;
  private final EventCursor old;
  private final Place place = new Place();
  private final int expired;

  private Recalling(Form form, Storage storage, Emitter out) throws IOException {
    List<Attribute> input = form.inlet().row();
    this.form = form;
    this.out = out;
    entries = Entries.of(storage, Rows::new);
    keys = KeyCodec.of(form.inlet());
    identity = new RowIdentity(input, form.compared());
    attributes = new RowCopier(input, form.attributes());
    facts = new RowCopier(input, form.facts());
    row = new RowBuffer(form.attributes().size() + form.facts().size() + 1);
    old = new EventCursor(input.size());
    expired = input.indexOf(Fact.EXPIRED.attribute());
  }

  public static Setup setup(RecallStep step, Plan plan) {
    Inlet inlet = Inlet.of(step, plan).get(0);
    return new Setup(
        "key " + inlet.key() + "\nthe rows of each key " + inlet.row() + "\none " + step.unique(),
        List.of(inlet),
        List.of(),
        new Form(
            inlet, step.compared(), step.attributes(), step.facts(), step.unique(), step.strict()));
  }

  @Override
  public void onEvent(EventCursor event) throws IOException {
    entries.makeRoom(any -> {});
    Rows rows = entries.change(keys.encode(event));
    if (form.unique() && rows.outdates(event, old)) {
      return;
    }
    boolean leaves = event.row().getBoolean(expired);
    int index = leaves || form.unique() ? indexOf(event, rows.events) : -1;
    if (index >= 0) {
      give(old.at(rows.events.remove(index), 0), event, true);
    } else if (leaves && !form.strict()) {
      give(event, event, true);
    }
    if (!leaves) {
      rows.events.add(event.copy());
      give(event, event, false);
    } else if (rows.events.isEmpty()) {
      entries.remove(rows);
    }
  }

  private int indexOf(EventCursor event, List<byte[]> held) {
    Key wanted = identity.of(event.row());
    for (int i = 0; i < held.size(); i++) {
      if (identity.of(old.at(held.get(i), 0).row()).equals(wanted)) {
        return i;
      }
    }
    return -1;
  }

  private void give(EventCursor shown, EventCursor event, boolean leaves) throws IOException {
    BinaryRowWriter writer = row.start();
    attributes.copy(shown.row(), writer);
    facts.copy(event.row(), writer, form.attributes().size());
    writer.writeBoolean(form.attributes().size() + form.facts().size(), leaves);
    out.next().add(event.time(), place.startAt(event).appendByte(leaves ? 0 : 1), row.finish());
  }

  @Override
  public void onTime(long time) {}

  @Override
  public void save() throws IOException {
    entries.save();
  }
}
