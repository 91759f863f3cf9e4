package io.millrace.flink.fold;

import io.millrace.flink.codegen.Calculation;
import io.millrace.flink.codegen.KernelSource;
import io.millrace.flink.logic.Batch;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Logic;
import io.millrace.flink.logic.PerBatch;
import io.millrace.flink.logic.PerKey;
import io.millrace.flink.logic.Setup;
import io.millrace.flink.plan.Fact;
import io.millrace.flink.plan.FoldStep;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.row.Inlet;
import io.millrace.flink.state.Storage;
import io.millrace.spec.expression.Column;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.graph.Work;
import io.millrace.spec.type.Attribute;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A fold step in the form in which it runs.
 *
 * @param initial gives the first state from a row of no attributes
 * @param update gives the next from an event, and the last beside it
 */
public record Folding(
    String node,
    Inlet inlet,
    Rule.@Nullable Closing rule,
    boolean batched,
    boolean resets,
    @Nullable Long retain,
    long flushTime,
    List<Attribute> state,
    KernelSource initial,
    KernelSource update,
    List<Attribute> carried,
    List<Attribute> given,
    List<Fact> facts)
    implements Setup.Factory {

  public static Setup setup(FoldStep step, Plan plan, ZoneId zone) {
    Inlet inlet = Inlet.of(step, plan).get(0);
    Calculation.Stage next = new Calculation.Project(columns(step, Work.Cell::update));
    Folding folding =
        new Folding(
            step.node(),
            inlet,
            step.rule(),
            step.batched(),
            step.resets(),
            step.retain(),
            step.lineage().flushTime(),
            step.stateAttributes(),
            KernelSource.ofColumns(List.of(), columns(step, Work.Cell::initial), zone),
            KernelSource.of(
                new Calculation(inlet.row(), step.stateAttributes(), List.of(next)), zone),
            step.carried(),
            step.given(),
            step.facts());
    String layout =
        new StringJoiner("\n")
            .add("key " + step.key())
            .add("waiting " + inlet.row())
            .add("rule " + step.rule())
            .add("retain " + step.retain())
            .add("resets " + step.resets())
            .add("fold " + step.stateAttributes())
            .add(
                step.rule() == null
                    ? "stores the state's row"
                    : "stores the state's row, then each open batch's start, end, count and row")
            .toString();
    return new Setup(layout, List.of(inlet), List.of(folding.initial, folding.update), folding);
  }

  private static List<Column> columns(FoldStep step, Function<Work.Cell, Expr> value) {
    return step.state().stream()
        .map(cell -> new Column(cell.attribute().name(), value.apply(cell)))
        .toList();
  }

  @Override
  public Logic create(Storage storage, Emitter out) throws IOException {
    Folder folder = new Folder(this, out);
    List<Inlet> inlets = List.of(inlet);
    if (rule != null) {
      WindowFold windows = new WindowFold(this, rule, folder, out);
      Long flush = rule instanceof Rule.Counted ? flushTime : null;
      return new PerKey(
          inlets, new PerKey.Life(windows::newPartition, retain, flush), storage, out);
    }
    Batch batch = new Batch();
    RunningFold running = new RunningFold(this, batched ? batch : null, folder, out);
    PerKey.Life life = new PerKey.Life(running::newPartition, retain, null).quietIf(!batched);
    return batched
        ? new PerBatch(inlets, List.of(true), batch, life, storage, out)
        : new PerKey(inlets, life, storage, out);
  }
}
