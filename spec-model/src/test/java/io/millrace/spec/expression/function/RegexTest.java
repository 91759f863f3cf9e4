package io.millrace.spec.expression.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
  private static final List<String> PARTS =
      List.of(
          ("a a b b c . . ( ( ) ) (?: (a|b) (a*) (|b) | | * * + ? ? {2} {0} {1,2} {0,} {01} {,2} { } ^ $ [ ] - & && é 😀"
                  + " [ab] [^a] [a-c] [a-] [^-] [^^] [a^] [&&a] [a&b] [\\d-] [^\\s] [\\S] [\\]] [[:alpha:]] [a[b]"
                  + " \\d \\D \\w \\W \\s \\S \\b \\. \\$ \\\\ \\_ \\n \\z \\Q (?i) (?m) (?s)")
              .split(" ", -1));
  private static final List<String> CHARACTERS =
      List.of(
          "a", "a", "a", "b", "b", "c", "A", "1", " ", "-", "&", "^", "$", "]", ".", "_", "\\", "é",
          "😀", "\n", "\r", "\013", "\u0085", "\u2028");

  @Test
  void anyExpressionFindsWhatRe2Finds() {
    Random random = new Random(1);
    int simple = 0;
    for (int i = 0; i < 40_000; i++) {
      String expression = draw(random, PARTS, 7);
      Pattern reference;
      try {
        reference = Pattern.compile(expression);
      } catch (PatternSyntaxException invalid) {
        continue;
      }
      Regex regex = Regex.of(expression);
      simple += Backtracker.of(expression) == null ? 0 : 1;
      for (int j = 0; j < 10; j++) {
        String text = draw(random, CHARACTERS.subList(0, j < 5 ? 6 : CHARACTERS.size()), 8);
        for (int group = 0; group <= reference.groupCount(); group++) {
          assertThat(RegexFunctions.regexpExtractAll(text, regex, group))
              .as("group %d of /%s/ in '%s'", group, expression, text)
              .isEqualTo(groups(reference.matcher(text), group));
        }
        assertThat(regex.matches(text))
            .as("/%s/ on all of '%s'", expression, text)
            .isEqualTo(reference.matches(text));
      }
    }
    assertThat(simple).isGreaterThan(3_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a*a*a*a*a*a*a*b", "(a+)+b", "(a|aa)*b", ".*.*.*b"})
  void backtrackingNeverRunsAway(String expression) {
    assertThat(RegexFunctions.regexp("a".repeat(100_000), Regex.of(expression))).isFalse();
  }

  @Test
  void norDoChoicesThatReadNothing() {
    assertThat(RegexFunctions.regexp("a", Regex.of("a" + "(|)".repeat(60) + "^"))).isFalse();
  }

  @Test
  void theLongestExpressionNeedsNoDeepStack() {
    assertThat(Regex.of("a?".repeat(1_000) + ".".repeat(8_000)).matches("a".repeat(9_000)))
        .isTrue();
  }

  private static List<String> groups(Matcher matcher, int group) {
    List<String> found = new ArrayList<>();
    while (matcher.find()) {
      found.add(matcher.group(group));
    }
    return found;
  }

  private static String draw(Random random, List<String> parts, int most) {
    return Stream.generate(() -> parts.get(random.nextInt(parts.size())))
        .limit(random.nextInt(most + 1))
        .collect(Collectors.joining());
  }
}
