package io.millrace.spec.document;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** The text of an application's file, in which every line ends with a plain line feed. */
public final class SourceText {
  private static final int MAX_MEGABYTES = 4;
  public static final int MAX_BYTES = MAX_MEGABYTES << 20;

  private final String text;
  private final int[] lineStarts;

  public SourceText(String content) {
    text = content.replace("\r\n", "\n").replace('\r', '\n');
    lineStarts =
        IntStream.rangeClosed(0, text.length())
            .filter(at -> at == 0 || text.charAt(at - 1) == '\n')
            .toArray();
  }

  /** The file's text, which is empty if there is a finding that says why it cannot be had. */
  public static SourceText read(Path file, Findings findings) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length <= MAX_BYTES) {
        return decode(bytes);
      }
      findings.error(Finding.NOWHERE, "an application may be at most " + MAX_MEGABYTES + " MB");
    } catch (IOException e) {
      findings.error(Finding.NOWHERE, whyUnreadable(file, e));
    }
    return new SourceText("");
  }

  private static SourceText decode(byte[] bytes) throws IOException {
    try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
      StringWriter content = new StringWriter();
      reader.transferTo(content);
      return new SourceText(content.toString());
    }
  }

  private static String whyUnreadable(Path file, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "there is no such file";
    } else if (cause instanceof AccessDeniedException) {
      return "you have no permission to read this file";
    } else if (cause instanceof CharacterCodingException) {
      return "this file is not UTF-8 text, so save it as UTF-8";
    } else if (Files.isDirectory(file)) {
      return "this is a directory, not an application's YAML or JSON file";
    }
    return "this file cannot be read (" + cause.getMessage() + ")";
  }

  public String text() {
    return text;
  }

  String text(Span span) {
    return text.substring(span.start(), span.end());
  }

  /** The number of the line that holds {@code offset}, from 1. */
  public int lineNumber(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The line that holds {@code offset}, without its line feed. */
  public Span line(int offset) {
    int number = lineNumber(offset);
    int end = number < lineStarts.length ? lineStarts[number] - 1 : text.length();
    return new Span(lineStarts[number - 1], end);
  }
}
