package io.millrace.launcher.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.launcher.trial.Rows;
import io.millrace.launcher.trial.View;
import io.millrace.spec.document.Findings;
import io.millrace.spec.document.Yaml;
import io.millrace.spec.graph.Events;
import io.millrace.spec.graph.Period;
import io.millrace.spec.graph.TypedGraph;
import io.millrace.spec.graph.TypedNode;
import io.millrace.spec.parse.Choice;
import io.millrace.spec.parse.Field;
import io.millrace.spec.type.Attribute;
import io.millrace.spec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a test expects of one node.
 *
 * @param place the file and line at which it says so
 * @param events null for the rows that stand once each expired event has taken its own back
 */
record Expectation(
    String place,
    View view,
    @Nullable Events events,
    List<ObjectNode> rows,
    boolean ordered,
    Likeness likeness) {

  /** Checks what is written. The result is of use only if there is no error. */
  static Expectation of(
      String place, View plain, TestFile.Expected written, TypedGraph graph, Findings findings) {
    WrittenValues values = new WrittenValues(graph.settings().timeZone(), findings);
    Events chosen = events(written.events(), plain, findings);
    Events events = chosen == null && !plain.expired() ? Events.CURRENT : chosen;
    if (written.at().given() && !plain.isHeld()) {
      findings.error(written.at().offset(), "only a table or an aggregation is read at one time");
    }
    View view =
        new View(
            plain.name(),
            plain.node(),
            plain.output(),
            plain.expired() || events != Events.CURRENT,
            period(written.per(), plain.node(), findings),
            values.time(written.at()));
    List<Attribute> attributes = new ArrayList<>(view.attributes(graph));
    if (events == Events.ALL) {
      attributes.add(Rows.EXPIRED);
    }
    List<ObjectNode> rows = new ArrayList<>();
    for (Field<Yaml> row : written.rows().orElse(List.of())) {
      row.optional().ifPresent(cells -> rows.add(values.row(cells, attributes, Map.of())));
    }
    if (events == Events.ALL) {
      rows.forEach(row -> row.put(Rows.EXPIRED.name(), row.path(Rows.EXPIRED.name()).asBoolean()));
    }
    boolean held =
        view.isHeld()
            || events == null
            || (view.node() instanceof TypedNode.Sink sink && !sink.primaryKey().isEmpty());
    return new Expectation(
        place,
        view,
        events,
        rows,
        written
            .ordered()
            .optional()
            .map(flag -> values.value(flag, "ordered", Type.Scalar.BOOLEAN, null).asBoolean())
            .orElse(!held),
        written
            .tolerance()
            .optional()
            .map(text -> likeness(text, values, findings))
            .orElse(Likeness.USUAL));
  }

  /** What is not as expected, in lines. */
  List<String> check(Rows given) {
    List<ObjectNode> all = given.firstAsJson();
    if (all.size() < given.count()) {
      return List.of(
          String.format(Locale.ROOT, "expected %d, got %,d", rows.size(), given.count()));
    }
    return new Difference(rows, chosen(all), (e, a) -> likeness.differing(e, a, given.attributes()))
        .describe(ordered);
  }

  private List<ObjectNode> chosen(List<ObjectNode> all) {
    if (events == Events.ALL || !view.expired()) {
      return all;
    }
    List<ObjectNode> chosen = new ArrayList<>();
    for (ObjectNode row : all) {
      boolean expired = row.remove(Rows.EXPIRED.name()).asBoolean();
      if (expired == (events == Events.EXPIRED)) {
        chosen.add(row);
      } else if (events == null) {
        chosen.remove(row);
      }
    }
    return chosen;
  }

  private static @Nullable Events events(Field<Choice.Made> written, View view, Findings findings) {
    Choice.Made made = written.value();
    if (made == null
        || !made.among()
            .admits(made.written().text(), "events value", made.written().offset(), findings)) {
      return null;
    } else if (!view.canExpire()) {
      findings.error(written.offset(), "this node's rows do not expire", "remove 'events'");
    }
    return Events.valueOf(made.written().text().toUpperCase(Locale.ROOT));
  }

  private static @Nullable Period period(
      Field<Yaml.Scalar> written, TypedNode node, Findings findings) {
    Yaml.Scalar word = written.value();
    if (word != null && node instanceof TypedNode.Aggregation aggregation) {
      List<String> known =
          aggregation.per().stream().map(per -> per.name().toLowerCase(Locale.ROOT)).toList();
      return new Choice(known).admits(word.text(), "bucket length", word.offset(), findings)
          ? aggregation.per().get(known.indexOf(word.text()))
          : null;
    } else if (word != null) {
      findings.error(written.offset(), "only an aggregation has buckets", "remove 'per'");
    }
    return null;
  }

  private static Likeness likeness(Yaml.Scalar written, WrittenValues values, Findings findings) {
    JsonNode number = values.value(written, "tolerance", Type.Scalar.DOUBLE, null);
    if (number.isTextual() || number.asDouble() < 0) {
      findings.error(written.offset(), "a tolerance is a finite number that is not negative");
    }
    return new Likeness(number.decimalValue());
  }
}
