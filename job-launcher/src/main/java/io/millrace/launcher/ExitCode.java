package io.millrace.launcher;

/** How a command ended, as the shell sees it. */
public enum ExitCode {
  DONE(0),
  FAILED(1),
  REFUSED(2),
  REJECTS(3),
  INTERRUPTED(130),
  /** What a shell reports of any program whose reader went away. */
  CLOSED_PIPE(141);

  private final int value;

  ExitCode(int value) {
    this.value = value;
  }

  int value() {
    return value;
  }
}
