package io.millrace.flink.logic;

import io.millrace.connectors.Surroundings;
import io.millrace.connectors.encode.JsonText;
import io.millrace.flink.plan.Action;
import io.millrace.flink.row.RowBuffer;
import io.millrace.spec.expression.function.ExpressionFailure;
import java.time.Instant;
import org.apache.flink.table.data.binary.BinaryRowData;

/**
 * An event that a node turned away.
 *
 * @param record JSON
 */
public record Reject(String node, String reason, String message, String record) {

  public static final int FIELDS = 4;
  public static final String LATE = "late";

  private static final String MALFORMED = "malformed";

  public static Reject malformed(String node, String message, String text) {
    return new Reject(node, MALFORMED, message, JsonText.quote(text));
  }

  /** {@code event} is a JSON object. */
  public static Reject future(String node, String message, String event) {
    return new Reject(node, "future", message, event);
  }

  static Reject byWindow(String node, Action.Reason reason, long movedTo, String record) {
    if (reason == Action.Reason.NO_DEADLINE) {
      return expression(node, new ExpressionFailure("The window's until is null."), record);
    } else if (reason == Action.Reason.NO_OLD_ROW) {
      return malformed(
          node,
          "The update lacks the row that it replaces, which this source's readers need; give the"
              + " source a 'primaryKey', or the database's table REPLICA IDENTITY FULL.",
          record);
    }
    return new Reject(
        node,
        LATE,
        "The event is late: by its source's tolerance, the earliest time that could still come was "
            + Instant.ofEpochMilli(movedTo)
            + ".",
        record);
  }

  public static Reject expression(String node, ExpressionFailure failure, String record) {
    return new Reject(node, "expression", String.valueOf(failure.getMessage()), record);
  }

  public static Reject duplicateKey(String node, String record) {
    return new Reject(
        node, "duplicateKey", "The table already has a row with this primary key.", record);
  }

  public static Reject readFrom(BinaryRowData row) {
    return new Reject(
        row.getString(0).toString(),
        row.getString(1).toString(),
        row.getString(2).toString(),
        row.getString(3).toString());
  }

  /** A malformed record is a server's own text, which may repeat the request that it answers. */
  public Reject hiding(Surroundings secrets) {
    String shown =
        reason.equals(MALFORMED) ? JsonText.quote(secrets.hide(JsonText.unquote(record))) : record;
    return new Reject(node, reason, secrets.hide(message), shown);
  }

  public BinaryRowData writeTo(RowBuffer buffer) {
    return buffer.strings(node, reason, message, record);
  }
}
