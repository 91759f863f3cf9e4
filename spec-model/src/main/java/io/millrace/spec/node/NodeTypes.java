package io.millrace.spec.node;

import io.millrace.spec.analyze.NodeSpec;
import io.millrace.spec.analyze.SubscriptionCheck;
import io.millrace.spec.document.Yaml;
import io.millrace.spec.parse.Atom;
import io.millrace.spec.parse.Choice;
import io.millrace.spec.parse.Field;
import io.millrace.spec.parse.Form;
import io.millrace.spec.parse.Keys;
import io.millrace.spec.parse.MapOf;
import io.millrace.spec.parse.Variants;
import io.millrace.spec.pattern.PatternSpec;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The registry of node types. */
public final class NodeTypes {
  public static final Variants<Described> SYNTAX =
      new Variants<>(
          MapOf.NODE,
          List.of(
              dataset("source", "Reads events through a connector.", SourceSpec::read),
              dataset("stream", "A named channel, to which several may write.", StreamSpec::read),
              type("query", "Filters, partitions and windows events.", QuerySpec::read),
              type(
                  "window",
                  "One window that several processors and joins read.",
                  SharedWindowSpec::read),
              type("table", "Rows that outputs write and joins read.", TableSpec::read),
              type(
                  "aggregation",
                  "Totals for each group and calendar bucket, which joins read.",
                  AggregationSpec::read),
              type(
                  "join",
                  "Pairs the events of one side with what the other holds.",
                  JoinSpec::read),
              type("pattern", "Finds events that follow one another.", PatternSpec::pattern),
              type(
                  "sequence",
                  "Finds events that follow one another with none between.",
                  PatternSpec::sequence),
              type("processor", "Makes rows from events.", ProcessorSpec::read),
              type("trigger", "Ticks on the wall clock, or on a source's time.", TriggerSpec::read),
              dataset("filter", "Chooses rows and attributes, and orders them.", FilterSpec::read),
              dataset("map", "Adds, replaces or drops attributes.", MapSpec::read),
              type("accumulate", "Folds events into a running state.", FoldSpec::readAccumulate),
              type("reduce", "Folds each window into one row.", FoldSpec::readReduce),
              dataset(
                  "apply", "Runs your own Java, which may give its rows later.", ApplySpec::read),
              dataset("split", "Sends events down routes.", SplitSpec::read),
              dataset("merge", "Runs SQL on the buffers of two inputs.", MergeSpec::read),
              dataset("union", "Unites inputs with the same attributes.", UnionSpec::read),
              dataset("sql", "Runs SQL.", SqlSpec::read),
              type("sink", "Writes rows through a connector.", SinkSpec::read)));

  /** A node, and the keys that mean the same on many types. */
  public record Described(
      NodeSpec spec, @Nullable Field<Choice.Made> subscription, Field<Yaml.Scalar> description) {}

  private NodeTypes() {}

  private static Form<Described> type(String name, String doc, Function<Keys, NodeSpec> factory) {
    return new Form<>(
        name, doc, keys -> new Described(factory.apply(keys), null, description(keys)));
  }

  /** A type of node that may be a dataset. */
  private static Form<Described> dataset(
      String name, String doc, Function<Keys, NodeSpec> factory) {
    return new Form<>(
        name,
        doc,
        keys ->
            new Described(factory.apply(keys), SubscriptionCheck.read(keys), description(keys)));
  }

  private static Field<Yaml.Scalar> description(Keys keys) {
    return keys.optional("description", Atom.NOTE, "A note for readers.");
  }
}
