package io.millrace.spec.parse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.spec.graph.ConnectorCatalog;
import io.millrace.spec.graph.ConnectorCatalog.Description;
import io.millrace.spec.graph.ConnectorCatalog.OptionDescription;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a form as a JSON Schema, in draft 7, which editors know best. */
public final class JsonSchema {
  private final ConnectorCatalog connectors;

  /** The forms that are being described, so that one inside itself can refer back. */
  private final Map<Form<?>, ObjectNode> open = new HashMap<>();

  private JsonSchema(ConnectorCatalog connectors) {
    this.connectors = connectors;
  }

  public static String of(Form<?> root, ConnectorCatalog connectors) {
    ObjectNode schema = object();
    schema.put("$schema", "http://json-schema.org/draft-07/schema#");
    schema.put("title", "Millrace " + root.name());
    schema.setAll(new JsonSchema(connectors).form(root));
    return schema.toPrettyString();
  }

  private ObjectNode describe(Syntax<?> syntax) {
    if (syntax instanceof Atom atom) {
      return atom(atom);
    } else if (syntax instanceof Choice choice) {
      return anyOf(words(choice.words()), variable());
    } else if (syntax instanceof ListOf<?> list) {
      return typed("array").set("items", describe(list.item()));
    } else if (syntax instanceof MapOf<?> map) {
      return typed("object").set("additionalProperties", describe(map.values()));
    } else if (syntax instanceof Either<?, ?, ?> either) {
      return anyOf(describe(either.first()), describe(either.second()));
    } else if (syntax instanceof Variants<?> variants) {
      return variants(variants);
    } else if (syntax instanceof Verbatim) {
      return typed("object");
    }
    return form((Form<?>) syntax);
  }

  private ObjectNode atom(Atom atom) {
    return switch (atom) {
      case TYPE -> typed("string");
      case TEXT, NAME, VALUE -> typed("string", "number", "boolean");
      case EXPRESSION, NOTE -> typed("string", "number", "boolean", "null");
      case DURATION -> anyOf(typed("string"), object().put("const", 0));
      case COUNT -> anyOf(typed("integer").put("minimum", 1), variable());
      case COUNT_OR_ZERO -> anyOf(typed("integer").put("minimum", 0), variable());
      case FLAG -> anyOf(typed("boolean"), variable());
      case SOURCE_CONNECTOR, SINK_CONNECTOR ->
          // Any other name may be that of one of Flink's.
          anyOf(
              words(connectorsOf(atom).stream().map(Description::name).toList()), typed("string"));
    };
  }

  private List<Description> connectorsOf(Syntax<?> syntax) {
    return syntax.equals(Atom.SOURCE_CONNECTOR)
        ? connectors.sources()
        : syntax.equals(Atom.SINK_CONNECTOR) ? connectors.sinks() : List.of();
  }

  private ObjectNode form(Form<?> form) {
    ObjectNode outer = open.get(form);
    if (outer != null) {
      outer.put("$id", "#" + form.name());
      return object().put("$ref", "#" + form.name());
    }
    ObjectNode schema = closed().put("description", form.doc());
    open.put(form, schema);
    for (Key key : form.keys()) {
      ObjectNode value = describe(key.syntax()).put("description", key.doc());
      if (key.fallback() != null && key.syntax().equals(Atom.FLAG)) {
        value.put("default", Boolean.parseBoolean(key.fallback()));
      } else if (key.fallback() != null) {
        value.put("default", key.fallback());
      }
      addKey(schema, key.name(), value, key.required());
      for (Description connector : connectorsOf(key.syntax())) {
        addCase(schema, key.name(), connector.name(), endpoint(connector));
      }
    }
    for (String key : form.alternatives()) {
      schema.withArrayProperty("oneOf").addObject().putArray("required").add(key);
    }
    open.remove(form);
    return schema;
  }

  private ObjectNode variants(Variants<?> variants) {
    ObjectNode schema = typed("object");
    addKey(schema, Variants.TYPE, words(variants.names()), true);
    for (Form<?> form : variants.forms()) {
      ObjectNode variant = form(form);
      addKey(variant, Variants.TYPE, object().put("description", form.doc()), false);
      addCase(schema, Variants.TYPE, form.name(), variant);
    }
    return schema;
  }

  private ObjectNode endpoint(Description connector) {
    ObjectNode options = closed();
    for (OptionDescription option : connector.options()) {
      ObjectNode value = option(option).put("description", option.description());
      addKey(options, option.name(), value, option.required());
    }
    ObjectNode schema = object();
    addKey(schema, "options", options, options.has("required"));
    ObjectNode format =
        connector.formats().isEmpty()
            ? object().set("not", object())
            : describe(new Choice(connector.formats()));
    if (connector.passesOn().test("format.option")) {
      options.putObject("patternProperties").putObject("\\.");
      format = anyOf(format, typed("string"));
    }
    addKey(schema, "format", format, false);
    return schema;
  }

  private ObjectNode option(OptionDescription option) {
    Syntax<?> item = option.allowed().isEmpty() ? Atom.VALUE : new Choice(option.allowed());
    return switch (option.kind()) {
      case TEXT, URL, SQL -> describe(item);
      case MAP -> describe(new MapOf<>("entry", item));
      case TEXT_OR_MAP -> anyOf(describe(new MapOf<>("entry", item)), describe(item));
      case FLAG -> describe(Atom.FLAG);
      case LIST -> anyOf(describe(new ListOf<>(item)), describe(item));
    };
  }

  private static void addKey(ObjectNode schema, String key, ObjectNode value, boolean required) {
    schema.withObjectProperty("properties").set(key, value);
    if (required) {
      schema.withArrayProperty("required").add(key);
    }
  }

  /** Unlike {@code oneOf}, a condition lets an editor report only the case that was chosen. */
  private static void addCase(ObjectNode schema, String key, String value, ObjectNode then) {
    ObjectNode branch = schema.withArrayProperty("allOf").addObject();
    addKey(branch.putObject("if"), key, object().put("const", value), true);
    branch.set("then", then);
  }

  private static ObjectNode variable() {
    return typed("string").put("pattern", "\\$\\{[^}]+\\}");
  }

  private static ObjectNode words(List<String> words) {
    ObjectNode schema = object();
    ArrayNode items = schema.putArray("enum");
    words.forEach(items::add);
    return schema;
  }

  private static ObjectNode anyOf(ObjectNode first, ObjectNode second) {
    ObjectNode schema = object();
    schema.putArray("anyOf").add(first).add(second);
    return schema;
  }

  private static ObjectNode closed() {
    return typed("object").put("additionalProperties", false);
  }

  private static ObjectNode typed(String... types) {
    ObjectNode schema = object();
    if (types.length == 1) {
      return schema.put("type", types[0]);
    }
    ArrayNode items = schema.putArray("type");
    List.of(types).forEach(items::add);
    return schema;
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
