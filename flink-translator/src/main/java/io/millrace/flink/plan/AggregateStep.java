package io.millrace.flink.plan;

import io.millrace.spec.graph.Schedule;
import org.jspecify.annotations.Nullable;

/**
 * Gives a row for each group of a batch, once. Nothing outlasts the batch and aggregates are exact,
 * so most often the order of the events does not matter.
 *
 * @param schedule closes the batches; null where the input already comes in batches
 */
public record AggregateStep(
    String id, String input, String node, Keys keys, @Nullable Schedule schedule, Emission emission)
    implements EmittingStep {
  @Override
  public boolean keyedByBatch() {
    return schedule == null;
  }

  @Override
  public boolean needsOrder() {
    return emission.aggregations().stream().anyMatch(Aggregation::dependsOnOrder);
  }
}
