package io.millrace.spec.parse;

import org.jspecify.annotations.Nullable;

/**
 * Where a record declares its keys and gets their values. A record's factory is also run once with
 * no document, to learn those declarations, so it does nothing but pass the fields on.
 */
public interface Keys {
  /** Declares a key, and gives its value or else its fallback. */
  <T> Field<T> field(
      String name, Syntax<T> syntax, boolean required, @Nullable String fallback, String doc);

  /** Declares that one of some optional keys must be given, and no more. */
  void exactlyOne(Field<?>... fields);

  /** Where the mapping is introduced. */
  int offset();

  default <T> Field<T> required(String name, Syntax<T> syntax, String doc) {
    return field(name, syntax, true, null, doc);
  }

  default <T> Field<T> optional(String name, Syntax<T> syntax, String doc) {
    return field(name, syntax, false, null, doc);
  }

  default <T> Field<T> withDefault(String name, Syntax<T> syntax, String fallback, String doc) {
    return field(name, syntax, false, fallback, doc);
  }
}
