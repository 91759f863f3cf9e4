package io.millrace.spec.parse;

import io.millrace.spec.document.Finding;
import io.millrace.spec.document.Findings;
import io.millrace.spec.document.Spelling;
import io.millrace.spec.document.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A mapping with fixed keys, read as a record. */
public final class Form<T> implements Syntax<T> {
  private final String name;
  private final String doc;
  private final BiFunction<Keys, Form<T>, T> factory;
  private final Map<String, Key> keys = new LinkedHashMap<>();
  private final List<String> alternatives = new ArrayList<>();

  public Form(String name, String doc, Function<Keys, T> factory) {
    this(name, doc, (keys, self) -> factory.apply(keys));
  }

  private Form(String name, String doc, BiFunction<Keys, Form<T>, T> factory) {
    this.name = name;
    this.doc = doc;
    this.factory = factory;
    var unused = factory.apply(new Declarations(), this);
  }

  /** A form that may stand inside itself, and so is given to its factory. */
  public static <T> Form<T> nesting(String name, String doc, BiFunction<Keys, Form<T>, T> factory) {
    return new Form<>(name, doc, factory);
  }

  public String name() {
    return name;
  }

  String doc() {
    return doc;
  }

  public List<Key> keys() {
    return List.copyOf(keys.values());
  }

  /** The keys of which exactly one must be given, if there are such. */
  List<String> alternatives() {
    return List.copyOf(alternatives);
  }

  @Override
  public @Nullable T read(Yaml value, Slot slot) {
    List<Yaml.Entry> entries = slot.entries(value, "key");
    return entries == null ? null : bind(entries, slot);
  }

  /** The record of a mapping that is left out, which holds the defaults. */
  public T defaults(Findings findings) {
    return bind(List.of(), new Slot(name, Finding.NOWHERE, findings));
  }

  T bind(List<Yaml.Entry> entries, Slot slot) {
    Map<String, Yaml.Entry> byKey = new HashMap<>();
    entries.forEach(entry -> byKey.put(entry.key().text(), entry));
    boolean explained = false;
    for (Yaml.Entry entry : entries) {
      if (!keys.containsKey(entry.key().text())) {
        explained |= !adoptUnknown(entry, byKey, slot.findings());
      }
    }
    return factory.apply(new Bindings(byKey, slot, explained), this);
  }

  /** Reports an unknown key, and reads on as if it were the one that was probably meant. */
  private boolean adoptUnknown(Yaml.Entry entry, Map<String, Yaml.Entry> byKey, Findings findings) {
    String key = entry.key().text();
    int offset = entry.key().offset();
    int colon = key.indexOf(':');
    if (colon > 0) {
      findings.error(
          offset, "'" + key.substring(0, colon) + "' has no value", "put a space after the colon");
      return false;
    }
    List<String> free = keys.keySet().stream().filter(each -> !byKey.containsKey(each)).toList();
    String meant = findings.full() ? null : Spelling.closest(key, free);
    findings.unknown(
        offset, "unknown key '" + key + "'", key, meant == null ? keys.keySet() : free);
    if (meant != null) {
      byKey.put(meant, entry);
    }
    return meant != null;
  }

  @Override
  public String summary() {
    return "a mapping";
  }

  @Override
  public boolean hasShapeOf(Yaml value) {
    return value instanceof Yaml.Mapping;
  }

  private final class Declarations implements Keys {
    @Override
    public <V> Field<V> field(
        String key, Syntax<V> syntax, boolean required, @Nullable String fallback, String doc) {
      keys.put(key, new Key(key, syntax, required, fallback, doc));
      return new Field<>(key, offset(), false, null);
    }

    @Override
    public void exactlyOne(Field<?>... fields) {
      Stream.of(fields).map(Field::key).forEach(alternatives::add);
    }

    @Override
    public int offset() {
      return Finding.NOWHERE;
    }
  }

  /** {@code explained} says that a refused key may be standing in for one that is missing. */
  private record Bindings(Map<String, Yaml.Entry> entries, Slot slot, boolean explained)
      implements Keys {
    @Override
    public <V> Field<V> field(
        String key, Syntax<V> syntax, boolean required, @Nullable String fallback, String doc) {
      Yaml.Entry entry = entries.get(key);
      if (entry != null) {
        V value = syntax.read(entry.value(), Slot.of(entry, slot.findings()));
        return new Field<>(key, entry.key().offset(), true, value);
      }
      if (required && !explained) {
        slot.findings().error(offset(), "missing key '" + key + "'", key + ": " + doc);
      }
      V value =
          fallback == null ? null : syntax.read(Yaml.Scalar.implied(fallback, offset()), slot);
      return new Field<>(key, offset(), required, value);
    }

    @Override
    public void exactlyOne(Field<?>... fields) {
      long given = Stream.of(fields).filter(Field::given).count();
      if (given > 1 || (given == 0 && !explained)) {
        List<String> names = Stream.of(fields).map(Field::key).toList();
        int last = names.size() - 1;
        slot.findings()
            .error(
                offset(),
                "%s needs exactly one of '%s' and '%s'"
                    .formatted(
                        slot.name(), String.join("', '", names.subList(0, last)), names.get(last)));
      }
    }

    @Override
    public int offset() {
      return slot.offset();
    }
  }
}
