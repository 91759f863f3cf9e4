package io.millrace.flink.upgrade;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an edit does to the saved state of each node.
 *
 * @param kept the nodes that go on with all that they held
 * @param added those that had no state, and start empty
 * @param dropped those that lose some, each with the reason
 * @param afresh those that leave any saved state behind, if only such as nobody would miss
 * @param obstacle a sentence that says why none of the state can be restored, if that is so
 */
public record StateChanges(
    List<String> kept,
    List<String> added,
    Map<String, String> dropped,
    Set<String> afresh,
    @Nullable String obstacle) {
  /** Whether Flink must be told to allow state that is not restored. */
  public boolean dropsAny() {
    return !afresh.isEmpty();
  }

  /** For state that is in a savepoint. */
  public static StateChanges between(StateManifest earlier, StateManifest later) {
    String shards = earlier.setting(StateManifest.SHARDS);
    if (!shards.equals(later.setting(StateManifest.SHARDS))) {
      return none(
          "The state was saved with a %s of %s, and cannot be restored with another: undo that edit, or start afresh."
              .formatted(StateManifest.SHARDS, shards));
    }
    Map<String, Holding> now = new HashMap<>();
    later.holdings().forEach(holding -> now.put(holding.id(), holding));
    Set<String> holders = holdersIn(later);
    Map<String, String> dropped = new LinkedHashMap<>();
    Set<String> lostHosts = new HashSet<>();
    Set<String> afresh = new HashSet<>();
    // By kind, so that the loss of a table is known before that of what waits at it.
    for (Holding old :
        earlier.holdings().stream().sorted(Comparator.comparing(Holding::kind)).toList()) {
      Holding next = now.get(old.id());
      if (next == null || !next.mark().equals(old.mark())) {
        afresh.add(old.node());
        if (old.kind() == Holding.Kind.STATE) {
          lostHosts.add(old.mark());
        }
        if (isMissed(old, lostHosts)) {
          dropped.putIfAbsent(
              old.node(),
              Loss.reason(
                  old,
                  next != null ? next : successorOf(old, earlier, later),
                  holders.contains(old.node())));
        }
      }
    }
    holders.removeAll(dropped.keySet());
    Map<Boolean, List<String>> known =
        holders.stream().collect(Collectors.partitioningBy(holdersIn(earlier)::contains));
    return new StateChanges(
        requireNonNull(known.get(true)), requireNonNull(known.get(false)), dropped, afresh, null);
  }

  /** The same for a checkpoint, which only the backend that took it can read. */
  static StateChanges sinceCheckpoint(StateManifest earlier, StateManifest later) {
    boolean readable =
        earlier.setting(StateManifest.BACKEND).equals(later.setting(StateManifest.BACKEND))
            || earlier.holdings().stream()
                .noneMatch(holding -> holding.kind() == Holding.Kind.STATE);
    return readable
        ? between(earlier, later)
        : none(
            "A checkpoint cannot be restored with another 'state' setting, but a savepoint can: resume without that edit, stop with Ctrl-C or 'millrace stop', and make it then.");
  }

  private static StateChanges none(String obstacle) {
    return new StateChanges(List.of(), List.of(), Map.of(), Set.of(), obstacle);
  }

  private static @Nullable Holding successorOf(
      Holding old, StateManifest earlier, StateManifest later) {
    return later.holdings().stream()
        .filter(next -> old.resembles(next) && !earlier.holdings().contains(next))
        .findFirst()
        .orElse(null);
  }

  /** A line for each fate, and for each node that loses state. */
  public String report() {
    if (obstacle != null) {
      return "No node can keep its state.";
    }
    List<String> lines = new ArrayList<>();
    if (!kept.isEmpty()) {
      lines.add("Keeps its state: " + String.join(", ", kept) + ".");
    }
    if (!added.isEmpty()) {
      lines.add("Starts empty: " + String.join(", ", added) + ".");
    }
    dropped.forEach((node, reason) -> lines.add("Loses its state: " + node + ", " + reason + "."));
    return lines.isEmpty() ? "No node has state." : String.join("\n", lines);
  }

  /** Why the edit may not go ahead, unless all nodes that lose state are among those named. */
  public Optional<String> refusal(Collection<String> named) {
    return refusal(
        named,
        unnamed ->
            "The edit would lose the state of %s: undo it, or agree with --drop-state %s."
                .formatted(
                    unnamed.stream()
                        .map(node -> "'" + node + "'")
                        .collect(Collectors.joining(", ")),
                    dropped.keySet().stream()
                        .map(StateChanges::asArgument)
                        .collect(Collectors.joining(" --drop-state "))));
  }

  /** The same for the Java API, where no node can be named. */
  Optional<String> refusal() {
    return refusal(
        List.of(),
        nodes ->
            "Starting from this savepoint would lose the state of '%s', %s: undo the edit, or allow state that is not restored."
                .formatted(nodes.get(0), dropped.get(nodes.get(0))));
  }

  private Optional<String> refusal(
      Collection<String> named, Function<List<String>, String> ofLoss) {
    List<String> unnamed = dropped.keySet().stream().filter(node -> !named.contains(node)).toList();
    return unnamed.isEmpty() ? Optional.ofNullable(obstacle) : Optional.of(ofLoss.apply(unnamed));
  }

  /** What waits at a table goes with the table's rows, and needs no consent of its own then. */
  private static boolean isMissed(Holding lost, Set<String> lostHosts) {
    return lost.kind() == Holding.Kind.WAITING
        ? lostHosts.stream().noneMatch(lost.mark()::startsWith)
        : lost.kind() != Holding.Kind.NOTHING;
  }

  private static String asArgument(String node) {
    return node.matches("[\\w.][\\w.-]*") ? node : "'" + node.replace("'", "'\\''") + "'";
  }

  private static Set<String> holdersIn(StateManifest manifest) {
    return manifest.holdings().stream()
        .filter(
            holding ->
                holding.kind() != Holding.Kind.NOTHING && holding.kind() != Holding.Kind.WAITING)
        .map(Holding::node)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
