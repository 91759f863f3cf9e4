package io.millrace.flink.call;

import io.millrace.api.ReduceFunction;
import io.millrace.api.Row;
import io.millrace.connectors.event.EventCursor;
import io.millrace.flink.code.RowReader;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Outlet;
import io.millrace.flink.logic.RecordText;
import io.millrace.flink.logic.Reject;
import io.millrace.flink.logic.Setup;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.ReduceStep;
import io.millrace.flink.plan.WindowStep;
import io.millrace.flink.row.RowBuffer;
import io.millrace.flink.row.RowCopier;
import io.millrace.flink.state.Pages;
import io.millrace.flink.window.Reducer;
import io.millrace.flink.window.WindowSetup;
import io.millrace.spec.expression.function.ExpressionFailure;
import io.millrace.spec.graph.UserClass;
import io.millrace.spec.type.Attribute;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.jspecify.annotations.Nullable;

/** Folds events with the user's {@link ReduceFunction}, and gives each accumulator as bytes. */
public final class JavaReducer implements Reducer {
  private final UserCode code;
  private final ReduceFunction<Object> function;
  private final Outlet out;
  private final RowReader rows;
  private final RecordText record;
  private final RowCopier copier;
  private final RowBuffer result;

  @SuppressWarnings("unchecked") // The code gets back only what it has returned.
  private JavaReducer(
      WindowStep window,
      UserClass reducer,
      List<Attribute> input,
      List<Attribute> given,
      Emitter out) {
    List<Attribute> closed = window.output(input);
    this.code = new UserCode(window.node(), reducer, List.of(), List.of(), out);
    this.function = (ReduceFunction<Object>) code.instance();
    this.out = out;
    rows = new RowReader(input, given);
    record = new RecordText(input);
    copier = new RowCopier(closed, closed);
    result = new RowBuffer(closed.size() + 1);
  }

  public static Setup setup(ReduceStep step, Plan plan) {
    WindowStep window = step.window();
    UserClass code = step.code();
    List<Attribute> input = plan.inputOf(step);
    List<Attribute> given = step.given();
    return WindowSetup.reducing(
        window, input, out -> new JavaReducer(window, code, input, given, out));
  }

  @Override
  public void add(EventCursor event, List<@Nullable Object> states) {
    Row row = rows.read(event.row());
    ExpressionFailure failed = null;
    for (int i = 0; i < states.size(); i++) {
      Object state = states.get(i);
      try {
        states.set(
            i,
            code.accumulator(
                code.call(() -> function.reduce(state == null ? function.initial() : state, row))));
      } catch (ExpressionFailure failure) {
        failed = failure;
      }
    }
    if (failed != null) {
      out.reject(event, Reject.expression(code.node(), failed, record.of(event.row())));
    }
  }

  @Override
  public BinaryRowData finish(BinaryRowData first, Object state) {
    copier.copy(first, result.start());
    result.writer().writeBinary(result.row().getArity() - 1, code.serialize(state));
    return result.finish();
  }

  @Override
  public void save(@Nullable Object state, DataOutput target) throws IOException {
    Pages.write(code.serialize(state), target);
  }

  @Override
  public @Nullable Object load(DataInput in) throws IOException {
    return code.deserialize(Pages.read(in));
  }
}
