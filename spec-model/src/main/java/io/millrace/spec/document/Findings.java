package io.millrace.spec.document;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects what is wrong with an application, so that one run reports all of it. */
public final class Findings {
  /** Past this, a file is hardly an application, and seeking a fix for each error takes long. */
  public static final int MAX_ERRORS = 500;

  private record Identity(int offset, String message) {}

  /** An alias brings the same text to several places, and a mistake in it is reported once. */
  private final Map<Identity, Finding> errors;

  private final List<Finding> warnings;
  private final @Nullable String node;

  public Findings() {
    this(new LinkedHashMap<>(), new ArrayList<>(), null);
  }

  private Findings(Map<Identity, Finding> errors, List<Finding> warnings, @Nullable String node) {
    this.errors = errors;
    this.warnings = warnings;
    this.node = node;
  }

  /** A view that adds to the same findings, and names a node in each. */
  public Findings inNode(String name) {
    return new Findings(errors, warnings, name);
  }

  public void error(int offset, String message) {
    error(offset, message, null);
  }

  public void error(int offset, String message, @Nullable String fix) {
    error(offset, message, fix, List.of());
  }

  public void error(int offset, String message, @Nullable String fix, List<Edit> edits) {
    if (!full()) {
      errors.putIfAbsent(
          new Identity(offset, message),
          new Finding(true, offset, node, message, fix, edits, null));
    }
  }

  /** Reports an error at an offset of another file. */
  public void errorIn(OtherFile file, int offset, String message, @Nullable String fix) {
    if (!full()) {
      errors.putIfAbsent(
          new Identity(offset, file.path() + message),
          new Finding(true, offset, node, message, fix, List.of(), file));
    }
  }

  /** Reports a word that is not among those {@code known}, and returns the one probably meant. */
  public @Nullable String unknown(
      int offset, String message, String word, Collection<String> known) {
    String meant = full() ? null : Spelling.closest(word, known);
    error(offset, message, meant != null ? "did you mean '" + meant + "'?" : Spelling.offer(known));
    return meant;
  }

  public void warning(int offset, String message, String fix) {
    warnings.add(new Finding(false, offset, node, message, fix, List.of(), null));
  }

  public boolean hasErrors() {
    return !errors.isEmpty();
  }

  /** Whether further errors are dropped. */
  public boolean full() {
    return errors.size() >= MAX_ERRORS;
  }

  public List<Finding> errors() {
    return inFileOrder(errors.values());
  }

  public List<Finding> warnings() {
    return inFileOrder(warnings);
  }

  private static List<Finding> inFileOrder(Collection<Finding> findings) {
    return findings.stream()
        .sorted(
            Comparator.comparingInt(
                (Finding each) -> each.file() == null ? each.offset() : each.file().namedAt()))
        .toList();
  }
}
