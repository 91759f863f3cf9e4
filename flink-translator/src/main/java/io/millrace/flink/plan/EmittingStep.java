package io.millrace.flink.plan;

import io.millrace.spec.type.Attribute;
import java.util.List;

/** A step that makes rows from windows or batches. */
public sealed interface EmittingStep extends Step.Single permits AggregateStep, WindowStep {
  /** The processor that its rejects name. */
  String node();

  Keys keys();

  Emission emission();

  /**
   * The attributes of an event, among those that it reads, from which its group and aggregates are
   * found.
   */
  default List<Attribute> remembered(List<Attribute> input) {
    return input;
  }

  @Override
  default List<Attribute> key() {
    return keys().shuffled();
  }

  @Override
  default List<Attribute> output(List<Attribute> input) {
    return emission().attributes(keys());
  }
}
