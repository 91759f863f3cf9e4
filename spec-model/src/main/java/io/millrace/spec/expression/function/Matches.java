package io.millrace.spec.expression.function;

import org.jspecify.annotations.Nullable;

/** Walks the matches of a {@link Regex} in one text. */
interface Matches {
  /** Whether the whole text matches. */
  boolean whole();

  /** Moves to the next match, if there is one. */
  boolean next();

  int start();

  int end();

  @Nullable String group(int group);
}
