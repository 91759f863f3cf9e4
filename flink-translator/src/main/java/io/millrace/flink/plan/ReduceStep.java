package io.millrace.flink.plan;

import io.millrace.spec.expression.Expr;
import io.millrace.spec.graph.UserClass;
import io.millrace.spec.type.Attribute;
import io.millrace.spec.type.Type;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Has the user's Java fold each batch of a window. It gives one row a batch: the partition, the
 * batch's facts, and the accumulator, from which a {@link CallStep} then makes the node's rows.
 *
 * @param window closes the batches
 * @param given the attributes that the code is shown
 */
public record ReduceStep(WindowStep window, UserClass code, List<Attribute> given)
    implements Step.Ported {
  public static final Attribute ACCUMULATOR =
      HiddenNames.of(new Expr.Literal(Type.Scalar.BYTES, null));

  @Override
  public boolean needsLastEvent() {
    return window.needsLastEvent();
  }

  @Override
  public String id() {
    return window.id();
  }

  @Override
  public List<Port> ports() {
    return List.of(new Port(new Step.Branch(window.input(), 0, 0), window.key()));
  }

  @Override
  public List<Attribute> output(List<Attribute> input) {
    return Stream.concat(window.output(input).stream(), Stream.of(ACCUMULATOR)).toList();
  }

  @Override
  public Ported keeping(Predicate<Attribute> wanted) {
    return this;
  }

  @Override
  public Stream<Attribute> reads(int port) {
    return given.stream();
  }

  @Override
  public void describe(BiConsumer<String, String> line) {
    line.accept("window", window.rule().toString());
    line.accept("java", code + ", for each event");
    line.accept(
        "state", "the accumulator of each open window" + (key().isEmpty() ? "" : ", for each key"));
  }
}
