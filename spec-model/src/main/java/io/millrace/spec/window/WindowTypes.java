package io.millrace.spec.window;

import io.millrace.spec.parse.Variants;
import java.util.List;

/** The registry of window types. */
public final class WindowTypes {
  public static final Variants<WindowSpec> SYNTAX =
      new Variants<>(
          "window",
          List.of(
              SlidingTimeSpec.FORM,
              SlidingCountSpec.FORM,
              SlidingTimeCountSpec.FORM,
              UniqueSpec.FORM,
              FirstSpec.FORM,
              SortSpec.FORM,
              DelaySpec.FORM,
              TumblingTimeSpec.FORM,
              HoppingSpec.FORM,
              CronSpec.FORM,
              TumblingCountSpec.FORM,
              SessionSpec.FORM));

  private WindowTypes() {}
}
