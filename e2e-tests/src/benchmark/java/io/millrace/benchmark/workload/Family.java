package io.millrace.benchmark.workload;

import java.util.Locale;

/** The part of Millrace that is measured. */
public enum Family {
  WINDOWS,
  JOINS,
  PATTERNS,
  FUNCTIONS,
  CONNECTORS,
  NEXMARK,
  /** Applications with nodes of every kind. */
  MIXED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
