package io.millrace.spec.expression.function;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs a simple regular expression on the JDK's matcher, which on usual texts is several times as
 * fast as RE2/J. It gives up rather than take more than linear time.
 */
final class Backtracker {
  private static final int READS_OF_A_CHARACTER = 32;

  /** The JDK's stack grows with each part. */
  private static final int LONGEST = 500;

  /** These can branch without reading the text, where nothing would count their work. */
  private static final int MOST_CHOICES = 6;

  private static final String ESCAPE = "\\\\[\\p{Punct}dDwWsStnrf]";
  private static final String MEMBER = "(?:[^\\\\\\[\\]&-]|&(?!&)|" + ESCAPE + ")";
  private static final String RANGE = "\\p{Alnum}-\\p{Alnum}";
  private static final String CHARACTER =
      "(?:[^\\\\\\[\\]{}()|*+?^$]|%s|\\[\\^?+(?:%s|%s)++-?])".formatted(ESCAPE, RANGE, MEMBER);
  private static final String REPEAT = "(?:[*+?]|\\{(?:0|[1-9]\\d*+)(?:,(?:[1-9]\\d*+)?)?})\\??";

  /**
   * What means the same to both. A group is never repeated: they differ on what it then captures,
   * and the JDK's stack would grow with the text.
   */
  private static final Pattern PART =
      Pattern.compile(
          "%s(?:%s)?|(?<choice>\\||\\)\\?\\??)|\\((?:\\?:)?|[)^$]".formatted(CHARACTER, REPEAT));

  private final Pattern pattern;

  /** The text is RE2/J's to match. */
  static final class GaveUp extends RuntimeException {
    private static final long serialVersionUID = 1L;

    GaveUp() {
      super(null, null, false, false);
    }
  }

  private Backtracker(Pattern pattern) {
    this.pattern = pattern;
  }

  /** For a valid expression of RE2; null unless it is simple. */
  static @Nullable Backtracker of(String regex) {
    if (regex.length() > LONGEST) {
      return null;
    }
    StringBuilder java = new StringBuilder();
    Matcher part = PART.matcher(regex);
    int choices = 0;
    for (int at = 0; at < regex.length(); at = part.end()) {
      if (!part.region(at, regex.length()).lookingAt()
          || (part.group("choice") != null && ++choices > MOST_CHOICES)) {
        return null;
      }
      java.append(part.group().equals("$") ? "\\z" : part.group());
    }
    return new Backtracker(Pattern.compile(java.toString(), Pattern.UNIX_LINES));
  }

  /** Each of its methods may throw {@link GaveUp}. */
  Matches in(String text) {
    Matcher matcher = pattern.matcher(new Rationed(text));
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

  /** A text that may be read only so often, and not where the two would read it differently. */
  private static final class Rationed implements CharSequence {
    /** It is white space to the JDK alone. */
    private static final char VERTICAL_TAB = 0x0B;

    private final String text;
    private long reads;

    Rationed(String text) {
      this.text = text;
      this.reads = (text.length() + 1L) * READS_OF_A_CHARACTER;
    }

    @Override
    public char charAt(int index) {
      char read = text.charAt(index);
      if (--reads < 0 || read == VERTICAL_TAB || Character.isSurrogate(read)) {
        throw new GaveUp();
      }
      return read;
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
