package io.millrace.spec.parse;

import io.millrace.spec.document.Findings;
import io.millrace.spec.document.Yaml;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One of a few words. */
public record Choice(List<String> words) implements Syntax<Choice.Made> {

  /** What is written for a choice, which may still be a variable. */
  public record Made(Yaml.Scalar written, Choice among) {}

  public static Choice of(String... words) {
    return new Choice(List.of(words));
  }

  @Override
  public @Nullable Made read(Yaml value, Slot slot) {
    if (value instanceof Yaml.Scalar scalar && !scalar.isNull()) {
      return new Made(scalar, this);
    }
    slot.mismatch(value, summary());
    return null;
  }

  /** Whether {@code word} is a choice; if not, says so. {@code what} is, say, "node type". */
  public boolean admits(String word, String what, int offset, Findings findings) {
    if (words.contains(word)) {
      return true;
    }
    findings.unknown(offset, "unknown " + what + " '" + word + "'", word, words);
    return false;
  }

  @Override
  public String summary() {
    return words.stream().map(word -> "`" + word + "`").collect(Collectors.joining(" or "));
  }

  @Override
  public boolean hasShapeOf(Yaml value) {
    return value instanceof Yaml.Scalar;
  }
}
