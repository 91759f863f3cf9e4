package io.millrace.flink.plan;

import io.millrace.spec.expression.Expr;
import io.millrace.spec.graph.Relation;
import io.millrace.spec.graph.SortKey;
import io.millrace.spec.graph.WindowFunction;
import io.millrace.spec.type.Attribute;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the columns of a relation and its parts that some result, or some reject, depends on. */
public final class Liveness {
  private Liveness() {}

  public static Set<Attribute> of(Relation relation, List<Attribute> wanted) {
    Set<Attribute> live = new HashSet<>(wanted);
    List<Relation> parts = parts(relation).toList();
    for (int known = -1; known < live.size(); ) {
      known = live.size();
      parts.forEach(part -> live.addAll(readBy(part, live).toList()));
    }
    return live;
  }

  /** The relation and all that it is made from. */
  static Stream<Relation> parts(Relation relation) {
    return Stream.concat(Stream.of(relation), relation.inputs().stream().flatMap(Liveness::parts));
  }

  static Stream<Attribute> readBy(Expr value) {
    return value.walk().filter(Expr.Ref.class::isInstance).map(HiddenNames::of);
  }

  private static Stream<Attribute> readBy(Relation part, Set<Attribute> live) {
    if (part instanceof Relation.Filter filter) {
      return readBy(filter.condition());
    } else if (part instanceof Relation.Project project) {
      return project.needed(live).stream().flatMap(column -> readBy(column.value()));
    } else if (part instanceof Relation.Unnest unnest) {
      return Stream.of(unnest.array());
    } else if (part instanceof Relation.Join join) {
      return join.on().stream().flatMap(Liveness::readBy);
    } else if (part instanceof Relation.Lookup lookup) {
      return Stream.concat(
          lookup.query().outerColumns(),
          lookup.exists() ? Stream.empty() : lookup.query().columns().stream());
    } else if (part instanceof Relation.Group group) {
      return Stream.concat(
          group.keys().stream(), group.totals().stream().flatMap(total -> readBy(total.value())));
    } else if (part instanceof Relation.Over over) {
      return Stream.of(over.partitionBy().stream(), readBy(over.orderBy()), readBy(over.function()))
          .flatMap(some -> some);
    } else if (part instanceof Relation.Rank rank) {
      return readBy(rank.ranking().orderBy());
    } else if (part instanceof Relation.Concatenation all) {
      return IntStream.range(0, all.columns().size())
          .filter(i -> live.contains(all.columns().get(i)))
          .boxed()
          .flatMap(i -> all.inputs().stream().map(input -> input.columns().get(i)));
    }
    // What compares whole rows reads all of them, and the leaves have no inputs.
    return part.inputs().stream().flatMap(input -> input.columns().stream());
  }

  private static Stream<Attribute> readBy(List<SortKey> keys) {
    return keys.stream().flatMap(key -> readBy(key.value()));
  }

  private static Stream<Attribute> readBy(WindowFunction function) {
    if (function instanceof WindowFunction.Shift shift) {
      return Stream.of(shift.value(), shift.fallback());
    } else if (function instanceof WindowFunction.Total total) {
      return Stream.concat(
          readBy(total.aggregate()),
          Stream.of(total.from(), total.to())
              .flatMap(
                  edge ->
                      edge instanceof WindowFunction.Range range
                          ? Stream.concat(readBy(range.key()), readBy(range.limit()))
                          : Stream.empty()));
    }
    return Stream.empty();
  }
}
