package io.millrace.flink.plan;

import io.millrace.spec.expression.Expr;
import io.millrace.spec.type.Attribute;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts each batch, or each key's part of it, and gives some of its rows with their number.
 *
 * @param offset how many rows to skip
 * @param limit how many to give after those
 * @param last if given, only so many from the end of those come out
 */
public record RankStep(
    String id,
    String input,
    List<Attribute> key,
    List<Sorting> by,
    int offset,
    @Nullable Integer limit,
    @Nullable Integer last,
    List<Attribute> carried)
    implements Step.Single {
  @Override
  public boolean keyedByBatch() {
    return true;
  }

  @Override
  public List<Attribute> output(List<Attribute> input) {
    return Stream.concat(carried.stream(), Stream.of(HiddenNames.of(Expr.Context.ROW_NUMBER)))
        .toList();
  }
}
