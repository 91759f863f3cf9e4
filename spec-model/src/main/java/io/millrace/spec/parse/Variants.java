package io.millrace.spec.parse;

import io.millrace.spec.document.Spelling;
import io.millrace.spec.document.Yaml;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mapping whose {@code type} says which form its other keys have.
 *
 * @param noun what the variants are kinds of
 */
public record Variants<T>(String noun, List<Form<? extends T>> forms) implements Syntax<T> {
  static final String TYPE = "type";

  @Override
  public @Nullable T read(Yaml value, Slot slot) {
    List<Yaml.Entry> entries = slot.entries(value, "key");
    if (entries == null) {
      return null;
    }
    Yaml.Entry type = typeEntry(entries, slot);
    Yaml.Scalar name =
        type == null ? null : Atom.NAME.read(type.value(), Slot.of(type, slot.findings()));
    if (name == null) {
      return null;
    }
    String meant = name.text();
    if (!new Choice(names()).admits(meant, noun + " type", name.offset(), slot.findings())) {
      meant = Spelling.closest(meant, names());
    }
    return meant == null
        ? null
        : forms
            .get(names().indexOf(meant))
            .bind(entries.stream().filter(entry -> !entry.equals(type)).toList(), slot);
  }

  private Yaml.@Nullable Entry typeEntry(List<Yaml.Entry> entries, Slot slot) {
    List<String> keys = entries.stream().map(entry -> entry.key().text()).toList();
    String key = keys.contains(TYPE) ? TYPE : Spelling.closest(TYPE, keys);
    if (key == null) {
      slot.findings()
          .error(
              slot.offset(),
              "missing key 'type'",
              "the " + noun + " types are: " + String.join(", ", names()));
      return null;
    }
    Yaml.Entry entry = entries.get(keys.indexOf(key));
    if (!key.equals(TYPE)) {
      slot.findings()
          .unknown(entry.key().offset(), "unknown key '" + key + "'", key, List.of(TYPE));
    }
    return entry;
  }

  List<String> names() {
    return forms.stream().map(Form::name).toList();
  }

  @Override
  public String summary() {
    return "a " + noun;
  }

  @Override
  public boolean hasShapeOf(Yaml value) {
    return value instanceof Yaml.Mapping;
  }
}
