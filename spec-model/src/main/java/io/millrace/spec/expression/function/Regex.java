package io.millrace.spec.expression.function;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A regular expression in RE2's syntax, which matches in time linear in the text. */
public final class Regex implements Prepared {
  private static final int MAX_LENGTH = 10_000;
  private static final int MAX_GROUPS = 500;

  /** The most that counted repeats such as {@code a{100}} may make of a pattern. */
  private static final int MAX_EXPANDED = 100_000;

  private final Pattern pattern;
  private final @Nullable Backtracker backtracker;

  private Regex(Pattern pattern) {
    this.pattern = pattern;
    this.backtracker = Backtracker.of(pattern.pattern());
  }

  public static Regex of(String regex) {
    if (regex.length() > MAX_LENGTH
        || regex.chars().filter(c -> c == '(').count() > MAX_GROUPS
        || expandedSize(regex) > MAX_EXPANDED) {
      throw new ExpressionFailure("the regular expression " + Values.show(regex) + " is too large");
    }
    try {
      return new Regex(Pattern.compile(regex));
    } catch (PatternSyntaxException e) {
      throw new ExpressionFailure(
          Values.show(regex) + " is not a regular expression of RE2: " + e.getDescription());
    }
  }

  /** About how many steps the pattern compiles to. RE2/J sets no bound, and repeats multiply. */
  private static double expandedSize(String regex) {
    Deque<Double> outer = new ArrayDeque<>();
    double size = 0;
    double last = 0;
    java.util.regex.Matcher part = PART.matcher(regex);
    while (part.find()) {
      if (part.group().equals("(")) {
        outer.push(size);
        size = 0;
      } else if (part.group().equals(")") && !outer.isEmpty()) {
        last = size;
        size += outer.pop();
      } else if (part.group(1) != null) {
        size += last * Math.max(0, Double.parseDouble(part.group(1)) - 1);
      } else {
        last = 1;
        size++;
      }
    }
    return size;
  }

  private static final java.util.regex.Pattern PART =
      java.util.regex.Pattern.compile("(?s)\\\\.|\\[[^]]*+]|\\{(?:\\d++,)?(\\d++),?}|.");

  /** The pattern of a {@code similar to}. The escape is one character, or empty for none. */
  public static Regex similar(String pattern, String escape) {
    StringBuilder regex = new StringBuilder("(?s)");
    boolean escaped = false;
    int brackets = 0;
    for (String character : StringFunctions.characters(pattern)) {
      if (!escaped && character.equals(escape)) {
        escaped = true;
        continue;
      }
      if (escaped || character.equals("\\") || (brackets == 0 && ".^$".contains(character))) {
        regex.append(Pattern.quote(character));
      } else if (brackets == 0 && (character.equals("%") || character.equals("_"))) {
        regex.append(character.equals("%") ? ".*" : ".");
      } else {
        brackets += character.equals("[") ? 1 : character.equals("]") && brackets > 0 ? -1 : 0;
        regex.append(character);
      }
      escaped = false;
    }
    return of(regex.toString());
  }

  /** Whether the whole text matches. */
  public boolean matches(String text) {
    return read(text, Matches::whole);
  }

  boolean hasGroup(long group) {
    return group >= 0 && group <= pattern.groupCount();
  }

  /** What a reading makes of the matches in a text. It may be broken off and started again. */
  <T extends @Nullable Object> T read(String text, Function<Matches, T> reading) {
    try {
      return reading.apply(backtracker == null ? in(text) : backtracker.in(text));
    } catch (Backtracker.GaveUp tooHard) {
      return reading.apply(in(text));
    }
  }

  private Matches in(String text) {
    Matcher matcher = pattern.matcher(text);
    return new Matches() {
      @Override
      public boolean whole() {
        return matcher.matches();
      }

      @Override
      public boolean next() {
        return matcher.find();
      }

      @Override
      public int start() {
        return matcher.start();
      }

      @Override
      public int end() {
        return matcher.end();
      }

      @Override
      public @Nullable String group(int group) {
        return matcher.group(group);
      }
    };
  }
}
