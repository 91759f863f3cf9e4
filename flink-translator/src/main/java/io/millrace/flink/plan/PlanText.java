package io.millrace.flink.plan;

import io.millrace.spec.expression.Column;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.expression.Sql;
import io.millrace.spec.graph.ContinuousQuery;
import io.millrace.spec.graph.Endpoint;
import io.millrace.spec.graph.Poll;
import io.millrace.spec.graph.SourceTime;
import io.millrace.spec.graph.TypedNode;
import io.millrace.spec.type.Attribute;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Writes a plan as the stable text that {@code explain} prints. */
public final class PlanText {
  private final StringBuilder text = new StringBuilder();

  private PlanText() {}

  public static String of(Plan plan) {
    return String.join("\n", byStep(plan).values());
  }

  /** The lines of each step, by its id. */
  public static Map<String, String> byStep(Plan plan) {
    Map<String, String> texts = new LinkedHashMap<>();
    Set<String> paced = plan.paceGroups().keySet();
    for (Step step : plan.steps()) {
      PlanText writer = new PlanText();
      writer.text.append(step.id());
      writer
          .text
          .append(step.inputs().isEmpty() ? "" : " <- " + String.join(", ", step.inputs()))
          .append('\n');
      writer.describe(step, plan.inputOf(step), paced.contains(step.id()));
      Host host = plan.hostOf(step);
      if (host != null) {
        KeyedText.describe(host, step, writer::line);
      } else if (step instanceof Step.Keyed keyed) {
        KeyedText.describeKey(keyed, writer::line);
      }
      if (step instanceof WindowStep && plan.outlivesInput(step)) {
        writer.line("shows", Words.list(plan.outputOf(step).stream()) + " to queries");
      } else if (!(step instanceof Step.Write
          || step instanceof Keeper
          || step instanceof DatasetStep)) {
        writer.line("gives", Words.list(plan.outputOf(step).stream()));
      }
      texts.put(step.id(), HiddenNames.show(writer.text.toString()));
    }
    return texts;
  }

  private void describe(Step step, List<Attribute> input, boolean paced) {
    if (step instanceof Step.Read read) {
      line("read", endpoint(read.source().endpoint()));
      read.source().attributes().forEach(attribute -> describe(attribute, read.kept()));
      line(
          "time",
          read.purpose() == Step.Purpose.EVENTS
              ? time(read.source().time(), paced)
              : "none; it loads tables before any event");
      if (read.source().poll() != null) {
        line(
            "poll",
            (read.source().poll() instanceof Poll.Every every
                    ? "every " + Words.duration(every.millis())
                    : "once")
                + ", as one batch");
      }
    } else if (step instanceof Step.Trigger trigger) {
      line(
          "ticks",
          trigger.schedule() == null ? "once, at the start" : trigger.schedule().toString());
      line("time", trigger.follows() == null ? "the wall clock" : "its input's");
    } else if (step instanceof Step.Polls) {
      line("polls", "an event for each, also if it has no rows");
    } else if (step instanceof Step.Compute compute) {
      List<Attribute> row = input;
      for (Action action : compute.actions()) {
        describe(action, row);
        row = action.output(row);
      }
    } else if (step instanceof Step.Keyed keyed) {
      KeyedText.describe(keyed, this::line);
    } else if (step instanceof Step.FlinkSql sql) {
      describe(sql, this::line);
    } else if (step instanceof Step.Write write) {
      line("write", endpoint(write.sink().endpoint()));
    }
  }

  private void describe(TypedNode.SourceAttribute field, List<Attribute> kept) {
    Attribute attribute = field.attribute();
    if (HiddenNames.isHidden(attribute.name())) {
      return;
    } else if (field.metadata() != null) {
      String within = field.path().isEmpty() ? "" : String.join(".", field.path()) + " in ";
      line("field", attribute.name() + " from " + within + "the metadata " + field.metadata());
    } else if (!field.path().equals(List.of(attribute.name())) || field.format() != null) {
      line(
          "field",
          attribute.name()
              + " from "
              + String.join(".", field.path())
              + (field.format() == null ? "" : " as " + field.format()));
    }
    if (!kept.contains(attribute)) {
      line("check", attribute + ", which nothing reads");
    }
  }

  private void describe(Action action, List<Attribute> row) {
    if (action instanceof Action.Filter filter) {
      line("filter", action.node() + ": " + Sql.print(filter.condition()));
    } else if (action instanceof Action.Unnest unnest) {
      line(
          "unnest",
          action.node() + ": " + unnest.element().name() + " in " + unnest.array().name());
    } else if (action instanceof Action.Reject reject) {
      line(
          "reject",
          action.node()
              + ": "
              + (reject.reason() == Action.Reason.LATE
                  ? "late events"
                  : reject.reason() == Action.Reason.NO_OLD_ROW
                      ? "updates that lack the old row"
                      : Sql.print(reject.condition())));
    } else if (action instanceof Action.Project project && !project.keeps(row)) {
      line(
          "select",
          action.node() + ": " + Words.list(project.columns().stream().map(PlanText::column)));
    }
  }

  private void line(String label, String value) {
    text.append("  ")
        .append(label)
        .append(" ".repeat(8 - label.length()))
        .append(value)
        .append('\n');
  }

  static String column(Column column) {
    String value = Sql.print(column.value());
    return column.name().equals(HiddenNames.of(column.value()).name())
        ? column.name()
        : column.name() + " = " + value;
  }

  private static String time(SourceTime time, boolean paced) {
    if (!(time instanceof SourceTime.FromEvent event)) {
      return time instanceof SourceTime.Arrival ? "arrival" : "none";
    }
    String value =
        event.value().equals(Expr.Ref.to(TypedNode.SourceAttribute.RECORD_TIME))
            ? "the record's"
            : Sql.print(event.value());
    if (event.tolerance() != null) {
      return value
          + ", tolerance "
          + Words.duration(event.tolerance())
          + (event.idle() == null ? "" : ", idle after " + Words.duration(event.idle()))
          + (event.admitLate() ? ", late events admitted" : "");
    }
    return value + (paced ? ", sorted by the reader" : ", in any order");
  }

  private static String endpoint(Endpoint endpoint) {
    StringJoiner words = new StringJoiner(", ").add(endpoint.connector());
    if (endpoint.format() != null) {
      words.add("format " + endpoint.format());
    }
    new TreeMap<>(endpoint.options())
        .forEach((name, values) -> words.add(name + " " + String.join(" ", values)));
    endpoint.metadata().forEach((attribute, part) -> words.add(attribute + " as " + part));
    return words.toString();
  }

  /** Gives {@code explain} the label and text of each line. */
  private static void describe(Step.FlinkSql step, BiConsumer<String, String> line) {
    ContinuousQuery.Result result = step.result();
    line.accept("sql", step.query().text().strip().replaceAll("\\s*\\n\\s*", " "));
    line.accept("flink", String.join(" <- ", result.operators()));
    line.accept("rows", result.changes() ? "changes" : "only new ones");
    line.accept(
        "state",
        "that of Flink's operators"
            + (result.growing() == null ? "" : "; it can grow without bound"));
  }
}
