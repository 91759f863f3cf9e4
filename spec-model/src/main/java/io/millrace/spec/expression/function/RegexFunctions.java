package io.millrace.spec.expression.function;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that take a regular expression. */
public final class RegexFunctions {
  private RegexFunctions() {}

  @SqlFunction(value = "Whether some part of the text matches.", alias = "regexp_like")
  public static boolean regexp(String text, Regex regex) {
    return regex.read(text, Matches::next);
  }

  @SqlFunction("How many matches there are.")
  public static int regexpCount(String text, Regex regex) {
    return regex.read(
        text,
        matches -> {
          int count = 0;
          while (matches.next()) {
            count++;
          }
          return count;
        });
  }

  @SqlFunction(
      value = "The first match, or one of its groups; null if there is none.",
      alias = "regexp_substr")
  public static @Nullable String regexpExtract(String text, Regex regex) {
    return regexpExtract(text, regex, 0);
  }

  @SqlFunction
  public static @Nullable String regexpExtract(String text, Regex regex, long group) {
    return regex.<@Nullable String>read(
        text,
        matches -> regex.hasGroup(group) && matches.next() ? matches.group((int) group) : null);
  }

  @SqlFunction("A group of every match: the first group, unless another is given. 0 is the match.")
  public static @Nullable List<String> regexpExtractAll(String text, Regex regex) {
    return regexpExtractAll(text, regex, 1);
  }

  @SqlFunction
  public static @Nullable List<String> regexpExtractAll(String text, Regex regex, long group) {
    if (!regex.hasGroup(group)) {
      return null;
    }
    return regex.read(
        text,
        matches -> {
          List<String> found = new ArrayList<>();
          while (matches.next()) {
            found.add(matches.group((int) group));
          }
          return found;
        });
  }

  @SqlFunction("Where the first match starts, or 0.")
  public static int regexpInstr(String text, Regex regex) {
    return regex.read(
        text, matches -> matches.next() ? text.codePointCount(0, matches.start()) + 1 : 0);
  }

  @SqlFunction("Replaces every match. As in Flink, `$1` in the replacement is plain text.")
  public static String regexpReplace(String text, Regex regex, String replacement)
      throws ExpressionFailure {
    return regex.read(
        text,
        matches -> {
          StringBuilder result = new StringBuilder();
          int copied = 0;
          for (; matches.next(); copied = matches.end()) {
            result.append(text, copied, matches.start()).append(replacement);
            Values.checkLength("regexp_replace", result.length());
          }
          return result.append(text, copied, text.length()).toString();
        });
  }
}
