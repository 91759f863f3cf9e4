package io.millrace.spec.parse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** The keys of forms, as the manual shows them. The tests of two modules hold it to these. */
public final class KeyTables {
  private KeyTables() {}

  /** Every form that may stand in a value, the outer ones first. */
  public static List<Form<?>> formsIn(Syntax<?> root) {
    Set<Syntax<?>> seen = new LinkedHashSet<>();
    for (Deque<Syntax<?>> due = new ArrayDeque<>(List.of(root)); !due.isEmpty(); ) {
      Syntax<?> syntax = due.remove();
      if (seen.add(syntax)) {
        due.addAll(partsOf(syntax));
      }
    }
    return seen.stream()
        .filter(Form.class::isInstance)
        .<Form<?>>map(syntax -> (Form<?>) syntax)
        .toList();
  }

  /** A table in Markdown. */
  public static String of(Form<?> form) {
    StringJoiner lines = new StringJoiner("\n");
    lines.add("| Key | Value | Default | Meaning |").add("|---|---|---|---|");
    for (Key key : form.keys()) {
      String fallback =
          key.required() ? "required" : key.fallback() == null ? "" : "`" + key.fallback() + "`";
      lines.add(
          "| `%s` | %s | %s | %s |"
              .formatted(key.name(), key.syntax().summary(), fallback, key.doc()));
    }
    return lines.toString();
  }

  private static List<? extends Syntax<?>> partsOf(Syntax<?> syntax) {
    if (syntax instanceof Form<?> form) {
      return form.keys().stream().map(Key::syntax).toList();
    } else if (syntax instanceof Variants<?> variants) {
      return variants.forms();
    } else if (syntax instanceof Either<?, ?, ?> either) {
      return List.of(either.first(), either.second());
    } else if (syntax instanceof ListOf<?> list) {
      return List.of(list.item());
    }
    return syntax instanceof MapOf<?> map ? List.of(map.values()) : List.of();
  }
}
