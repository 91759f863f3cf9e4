package io.millrace.spec.node;

import io.millrace.spec.analyze.Flow;
import io.millrace.spec.analyze.Flow.Batching;
import io.millrace.spec.analyze.Holding;
import io.millrace.spec.analyze.Matching;
import io.millrace.spec.analyze.NodeContext;
import io.millrace.spec.document.Findings;
import io.millrace.spec.document.Yaml.Scalar;
import io.millrace.spec.expression.Expr;
import io.millrace.spec.graph.Events;
import io.millrace.spec.graph.RateLimit;
import io.millrace.spec.graph.RateLimit.Emit;
import io.millrace.spec.graph.RateLimit.Kind;
import io.millrace.spec.graph.Window;
import io.millrace.spec.parse.Atom;
import io.millrace.spec.parse.Choice;
import io.millrace.spec.parse.Field;
import io.millrace.spec.parse.Form;
import io.millrace.spec.parse.Variants;
import io.millrace.spec.value.Values;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An output's {@code rateLimit}. */
record RateLimitSpec(
    int offset, Kind kind, Field<Scalar> every, Field<Choice.Made> emit, Field<Scalar> take) {

  static final Variants<RateLimitSpec> SYNTAX =
      new Variants<>(
          "rate limit",
          List.of(
              form(Kind.TIME, "Limits the rows of each interval of a grid in time."),
              form(Kind.COUNT, "Limits the rows of each block of so many."),
              form(Kind.SNAPSHOT, "Gives what the window holds at the close of each interval.")));

  private static Form<RateLimitSpec> form(Kind kind, String doc) {
    return new Form<>(
        kind.name().toLowerCase(Locale.ROOT),
        doc,
        keys ->
            new RateLimitSpec(
                keys.offset(),
                kind,
                kind == Kind.COUNT
                    ? keys.required("every", Atom.COUNT, "How many rows make a block.")
                    : keys.required("every", Atom.DURATION, "The length of an interval."),
                keys.withDefault(
                    "emit",
                    Choice.of("first", "last", "all"),
                    "all",
                    "Which of its rows come out."),
                keys.optional(
                    "take", Atom.COUNT, "How many rows `first` and `last` give. Left out, one.")));
  }

  /** The events as {@code select} sees them: a snapshot makes a batch of what the window holds. */
  Flow seenIn(Flow input) {
    if (kind != Kind.SNAPSHOT) {
      return input;
    } else if (input.selection().window() == null
        || input.selection().window() instanceof Window.Delay) {
      return input.with(Batching.UNKNOWN);
    }
    return input.batching() == Batching.NO ? input.with(Batching.SPANNED) : input;
  }

  /** How rows leave a limit that they reached as {@code before} says. */
  static Batching batchingAfter(RateLimit limit, Batching before) {
    if (limit.kind() == Kind.SNAPSHOT) {
      return before;
    }
    return switch (limit.emit()) {
      case FIRST -> before;
      // The last rows of an interval may stem from several spans.
      case LAST -> before == Batching.SPANNED ? Batching.COUNTED : before;
      case ALL -> limit.kind() == Kind.TIME ? Batching.SPANNED : Batching.COUNTED;
    };
  }

  /** Null after an error in one of its own keys. */
  @Nullable RateLimit analyze(Flow input, List<Expr> groups, NodeContext context) {
    Values values = context.values();
    Findings findings = context.findings();
    Long length;
    if (kind == Kind.COUNT) {
      Integer rows = values.rows(every, 1);
      length = rows == null ? null : Long.valueOf(rows);
      StateGrowth.ofCountLimit(groups, input.holding(), offset, findings);
    } else {
      length = values.duration(every, 1);
      requireTime(input, findings);
    }
    if (kind == Kind.SNAPSHOT) {
      requireHeldEvents(input.holding(), findings);
    }
    Emit which = values.choice(emit, Emit.class);
    Integer rows = values.rows(take, 1);
    if (take.given() && which == Emit.ALL) {
      findings.error(
          take.offset(),
          "'take' has no meaning with 'emit: all'" + (emit.given() ? "" : ", the default"),
          "say 'emit: first' or 'emit: last', or remove 'take'");
      return null;
    }
    return length == null || which == null
        ? null
        : new RateLimit(kind, length, which, rows == null ? 1 : rows);
  }

  /** Where the query measures time as well, it has the error, and one repair mends both. */
  private void requireTime(Flow input, Findings findings) {
    Window window = input.selection().window();
    if (input.selection().retain() == null && (window == null || !window.measuredInTime())) {
      input.requireTime("this rate limit", offset, findings);
    }
  }

  private void requireHeldEvents(Holding holding, Findings findings) {
    Window window = holding.selection().window();
    Matching matching = holding.matching();
    if (matching != null) {
      findings.error(
          offset,
          "a snapshot shows what a window holds, but "
              + matching.role().withArticle()
              + "'s rows are not held",
          matching.wayToWindow());
    } else if (holding.known() && (window == null || window instanceof Window.Delay)) {
      findings.error(
          offset,
          "a snapshot shows what a window holds, but "
              + (window == null ? "there is no window" : "a delay holds nothing"),
          "use a window such as 'window: {type: slidingTime, size: 1m}', or a rate limit of 'type: time'");
    } else if (holding.events() != Events.CURRENT) {
      findings.error(
          offset,
          "a snapshot has no expired events, so it needs 'events: current'",
          "put this output in a processor that says 'events: current'");
    }
  }
}
