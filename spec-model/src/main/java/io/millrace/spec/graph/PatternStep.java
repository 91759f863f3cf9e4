package io.millrace.spec.graph;

import io.millrace.spec.expression.Expr;
import io.millrace.spec.type.Attribute;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a pattern's {@code steps}.
 *
 * <p>A {@code where} names the candidate event's attributes by their plain names, and its time as
 * {@code EVENT_TIME}. It reads steps in three ways, which {@code until} and the expressions of a
 * processor that reads the pattern share:
 *
 * <ul>
 *   <li>{@code a.x} is an {@link Expr.Ref} to one of {@link Take#qualified()};
 *   <li>{@code first(…)} and {@code last(…)} are an {@link Expr.StepEvent};
 *   <li>an aggregate whose arguments read one step and nothing else is an {@link
 *       Expr.StepAggregate}. No other aggregate may stand in {@code where} or {@code until}. In a
 *       processor any other, such as {@code count(*)} or {@code sum(last(a.x))}, is an ordinary
 *       {@link Expr.Aggregate} over matches.
 * </ul>
 *
 * A step may read earlier steps, itself, and the other members of its group.
 */
public sealed interface PatternStep {
  /** The members of a group; any other step is its own only member. */
  List<Single> members();

  /** A step that looks at one input: a source, a stream or a trigger. */
  sealed interface Single extends PatternStep {
    String input();

    /** Null where every event fits. */
    @Nullable Expr where();

    @Override
    default List<Single> members() {
      return List.of(this);
    }
  }

  /**
   * Takes events. Without {@code times}, {@code min} and {@code max} are 1.
   *
   * @param name unique in the pattern
   * @param attributes what the input gives
   * @param max at least 1 and at least {@code min}; {@link Integer#MAX_VALUE} for no limit
   */
  record Take(
      String name, String input, List<Attribute> attributes, @Nullable Expr where, int min, int max)
      implements Single {
    /** The attributes of its last event, as expressions name them. */
    List<Attribute> qualified() {
      return attributes.stream().map(attribute -> attribute.within(name)).toList();
    }
  }

  /**
   * A {@code not}. At most one of {@code duration} and {@code until} is given. With neither, it is
   * not a member of a group, and stands neither first nor last.
   *
   * @param duration {@code for}, in milliseconds, at least 1
   * @param until a timestamp that reads only earlier steps, and so never stands first
   */
  record Absence(String input, @Nullable Expr where, @Nullable Long duration, @Nullable Expr until)
      implements Single {
    /** Whether it is a step of its own, which the passing of time meets. */
    public boolean waits() {
      return duration != null || until != null;
    }
  }

  /** An {@code allOf}, or else an {@code anyOf}, of at least two members. */
  record Group(boolean all, List<Single> members) implements PatternStep {}
}
