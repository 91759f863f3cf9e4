package io.millrace.flink.window;

import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.Place;
import io.millrace.flink.logic.Viewer;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.WindowStep;
import io.millrace.flink.row.Key;
import io.millrace.flink.row.KeyCodec;
import io.millrace.flink.row.RowBuffer;
import io.millrace.flink.row.RowCopier;
import io.millrace.spec.type.Attribute;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a query the events of a window step, as {@link WindowStep#shown} and in their order. */
final class Showing {
  private final @Nullable RowCopier remembered;
  private final KeyCodec keys;
  private final int firstKey;
  private final RowBuffer row;
  private final Place order = new Place();

  Showing(WindowStep step, List<Attribute> input) {
    List<Attribute> held = step.remembered(input);
    remembered = step.rule() instanceof Rule.Sliding ? new RowCopier(held, held) : null;
    keys = KeyCodec.of(input, step);
    firstKey = held.size();
    row = new RowBuffer(step.shown(input).size());
  }

  /** An event that was cut down has no place left, so its key and number settle ties. */
  void show(EventCursor event, Key key, long number, Viewer viewer) throws IOException {
    order
        .clear()
        .appendLong(event.time() ^ Long.MIN_VALUE)
        .append(event.bytes(), event.causeOffset(), event.causeLength() + event.pathLength());
    key.appendTo(order, 0, key.length());
    Key sorted = new Key(order.appendLong(number).toBytes());
    if (remembered == null) {
      viewer.found(event.row(), sorted);
    } else {
      remembered.copy(event.row(), row.start());
      keys.decode(key, row.writer(), firstKey);
      viewer.found(row.finish(), sorted);
    }
  }
}
