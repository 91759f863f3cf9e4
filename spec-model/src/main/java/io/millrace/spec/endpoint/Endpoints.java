package io.millrace.spec.endpoint;

import io.millrace.spec.document.Findings;
import io.millrace.spec.document.Spelling;
import io.millrace.spec.document.Yaml.Scalar;
import io.millrace.spec.graph.ConnectorCatalog;
import io.millrace.spec.graph.ConnectorCatalog.Description;
import io.millrace.spec.graph.ConnectorCatalog.Objection;
import io.millrace.spec.graph.ConnectorCatalog.OptionDescription;
import io.millrace.spec.graph.Endpoint;
import io.millrace.spec.parse.Choice;
import io.millrace.spec.parse.Field;
import io.millrace.spec.value.References;
import io.millrace.spec.value.Values;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the endpoints of one application, each alone and against those before it. */
public final class Endpoints {

  private final ConnectorCatalog catalog;
  private final FileClaims files;

  /** {@code directory} is what paths are relative to. */
  public Endpoints(ConnectorCatalog catalog, Path directory) {
    this.catalog = catalog;
    this.files = new FileClaims(directory);
  }

  public ConnectorCatalog catalog() {
    return catalog;
  }

  /** The endpoint, or null after an error. {@code owner} is what another's error calls it. */
  public @Nullable Endpoint check(EndpointSpec spec, String owner, Values values) {
    Description connector = connector(spec, values.findings());
    if (connector == null) {
      return null;
    }
    String format = format(spec.format(), connector, values);
    Map<String, List<String>> options = options(spec, connector, values.inOptions());
    if (options == null || (format == null && spec.format().given())) {
      return null;
    }
    Endpoint endpoint = new Endpoint(connector.name(), format, options);
    Map<String, List<String>> revealed = new LinkedHashMap<>(options);
    revealed.replaceAll((name, items) -> items.stream().map(values::revealed).toList());
    files.claim(new Endpoint(connector.name(), format, revealed), spec, owner, values.findings());
    return endpoint;
  }

  /** Reports what a connector has against its endpoint, each at its option or attribute. */
  public static void report(
      List<Objection> objections,
      EndpointSpec spec,
      List<? extends Field<?>> attributes,
      Findings findings) {
    for (Objection objection : objections) {
      int offset = spec.offsetOf(objection.option());
      for (Field<?> attribute : attributes) {
        if (objection.option() == null && attribute.key().equals(objection.attribute())) {
          offset = attribute.offset();
        }
      }
      findings.error(offset, asClause(objection.message()));
    }
  }

  /** A sentence in the style of the other errors. */
  private static String asClause(String sentence) {
    String clause = sentence.replaceFirst("\\.$", "");
    return clause.matches("(?s)\\p{Lu}[\\p{Ll} ].*")
        ? Character.toLowerCase(clause.charAt(0)) + clause.substring(1)
        : clause;
  }

  private @Nullable Description connector(EndpointSpec spec, Findings findings) {
    Scalar name = spec.connector().value();
    boolean source = spec.side() == EndpointSpec.Side.SOURCE;
    List<Description> known = source ? catalog.sources() : catalog.sinks();
    if (name == null) {
      return null;
    }
    Map<String, Description> byName = new LinkedHashMap<>();
    known.forEach(each -> byName.put(each.name(), each));
    if (!byName.containsKey(name.text())) {
      (source ? catalog.addedSources() : catalog.addedSinks())
          .forEach(each -> byName.putIfAbsent(each.name(), each));
    }
    if (!byName.containsKey(name.text())) {
      String what = source ? "source connector" : "sink connector";
      unknown(what, name.text(), name.offset(), List.copyOf(byName.keySet()), findings);
    }
    return byName.get(name.text());
  }

  /** Reports a name that is misspelt, or else may be in a jar that is not listed. */
  private static void unknown(
      String what, String name, int offset, List<String> known, Findings findings) {
    String message = "unknown " + what + " '" + name + "'";
    if (Spelling.closest(name, known) != null) {
      findings.unknown(offset, message, name, known);
    } else {
      findings.error(
          offset,
          message,
          "the choices are %s;\nfor another of Flink's, list its jars under 'libraries'"
              .formatted(String.join(", ", known)));
    }
  }

  private static @Nullable String format(
      Field<Scalar> field, Description connector, Values values) {
    Scalar written = field.value();
    if (written == null) {
      return null;
    } else if (connector.formats().isEmpty()) {
      values
          .findings()
          .error(
              field.offset(),
              "the " + connector.name() + " connector takes no format",
              "remove it");
      return null;
    }
    String name = values.text(written);
    if (name == null || connector.formats().contains(name)) {
      return name;
    }
    List<String> known =
        Stream.concat(connector.formats().stream(), connector.addedFormats().get().stream())
            .distinct()
            .toList();
    if (!known.contains(name)) {
      unknown("format", name, written.offset(), known, values.findings());
      return null;
    }
    return name;
  }

  private static @Nullable Map<String, List<String>> options(
      EndpointSpec spec, Description connector, Values values) {
    Findings findings = values.findings();
    List<String> names = connector.options().stream().map(OptionDescription::name).toList();
    Choice known = new Choice(names);
    Map<String, List<String>> options = new LinkedHashMap<>();
    Set<String> mentioned = new HashSet<>();
    List<Field<EndpointSpec.Option>> given = spec.flattened(connector);
    for (Field<EndpointSpec.Option> field : given) {
      Optional.ofNullable(Spelling.closest(field.key(), names)).ifPresent(mentioned::add);
      if (!names.contains(field.key()) && connector.passesOn().test(field.key())) {
        OptionDescription any =
            new OptionDescription(field.key(), ConnectorCatalog.Kind.LIST, false, List.of(), "");
        Optional.ofNullable(items(field, any, values))
            .ifPresent(items -> options.put(field.key(), List.of(String.join(";", items))));
      } else if (known.admits(
          field.key(), connector.name() + " option", field.offset(), findings)) {
        OptionDescription option = connector.options().get(names.indexOf(field.key()));
        List<String> items = items(field, option, values);
        if (items != null) {
          options.put(field.key(), items);
        }
      }
    }
    boolean complete = !spec.options().faulty() && options.size() == given.size();
    for (OptionDescription option : connector.options()) {
      if (option.required() && !mentioned.contains(option.name()) && !spec.options().faulty()) {
        findings.error(
            spec.options().offset(),
            "the " + connector.name() + " connector needs '" + option.name() + "' in its 'options'",
            option.name() + ": " + option.description());
        complete = false;
      }
    }
    return complete ? Collections.unmodifiableMap(options) : null;
  }

  private static @Nullable List<String> items(
      Field<EndpointSpec.Option> field, OptionDescription option, Values values) {
    EndpointSpec.Option written = field.value();
    if (written == null) {
      return null;
    }
    String misfit = misfit(written.shape(), option.kind());
    if (misfit != null) {
      values.findings().error(field.offset(), "'" + field.key() + "' takes " + misfit);
      return null;
    }
    if (option.kind() == ConnectorCatalog.Kind.SQL) {
      return written.items().get(0).optional().map(values::sql).orElse(null);
    }
    List<String> items =
        written.items().stream()
            .flatMap(item -> item.optional().stream())
            .flatMap(item -> Stream.ofNullable(item(item, option, values)))
            .toList();
    if (items.size() != written.items().size()) {
      return null;
    }
    return written.shape() != EndpointSpec.Shape.MAPPING
        ? items
        : IntStream.range(0, items.size())
            .boxed()
            .flatMap(i -> Stream.of(written.items().get(i).key(), items.get(i)))
            .toList();
  }

  /** What an option takes instead, if it does not take this shape. */
  private static @Nullable String misfit(EndpointSpec.Shape shape, ConnectorCatalog.Kind kind) {
    if (kind == ConnectorCatalog.Kind.MAP) {
      return shape == EndpointSpec.Shape.MAPPING ? null : "a mapping, such as {name: value}";
    } else if (kind == ConnectorCatalog.Kind.TEXT_OR_MAP && shape == EndpointSpec.Shape.MAPPING) {
      return null;
    } else if (kind == ConnectorCatalog.Kind.LIST) {
      return shape == EndpointSpec.Shape.MAPPING ? "a list, not a mapping" : null;
    }
    return shape == EndpointSpec.Shape.ONE
        ? null
        : "one value, not a " + shape.name().toLowerCase(Locale.ROOT);
  }

  private static @Nullable String item(Scalar written, OptionDescription option, Values values) {
    if (option.kind() == ConnectorCatalog.Kind.FLAG || !option.allowed().isEmpty()) {
      String text = values.text(written);
      if (text == null) {
        return null;
      } else if (References.areIn(text)) {
        values
            .findings()
            .error(
                written.offset(),
                "'" + option.name() + "' is one of a few words, so it cannot be a secret");
        return null;
      }
    }
    if (option.kind() == ConnectorCatalog.Kind.FLAG) {
      Boolean flag = values.flag(option.name() + " value", written);
      return flag == null ? null : flag.toString();
    } else if (option.kind() == ConnectorCatalog.Kind.URL) {
      return values.url(written);
    }
    return option.allowed().isEmpty()
        ? values.text(written)
        : values.choice(written, new Choice(option.allowed()), option.name() + " value");
  }
}
