package io.millrace.flink.query;

import static java.util.Objects.requireNonNull;

import io.millrace.flink.codegen.KernelSource;
import io.millrace.flink.join.Passive;
import io.millrace.flink.logic.Setup;
import io.millrace.flink.logic.Viewer;
import io.millrace.flink.operator.KeyedStore;
import io.millrace.flink.operator.Moment;
import io.millrace.flink.operator.Shards;
import io.millrace.flink.plan.Host;
import io.millrace.flink.plan.Keeper;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.Step;
import io.millrace.flink.plan.View;
import io.millrace.flink.plan.WindowStep;
import io.millrace.flink.row.KeyCodec;
import io.millrace.flink.row.RowBuffer;
import io.millrace.flink.saved.SavedOperator;
import io.millrace.flink.state.Storage;
import io.millrace.flink.state.Store;
import io.millrace.flink.translate.Setups;
import io.millrace.spec.expression.Column;
import io.millrace.spec.graph.Settings;
import io.millrace.spec.type.Attribute;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.jspecify.annotations.Nullable;

/**
 * The step that holds a view's rows. Its own logic reads them, from a restored copy of its state.
 */
final class Holder {
  /** Nothing is written, so no page is ever filled. */
  private static final int PAGE = 1024;

  private final View view;
  private final Plan plan;
  private final Settings settings;
  private final Step.Keyed step;
  private final @Nullable Host host;

  Holder(View view, Plan plan, Settings settings) {
    this.view = view;
    this.plan = plan;
    this.settings = settings;
    this.step = (Step.Keyed) plan.step(view.step());
    this.host = plan.hostOf(step);
  }

  View view() {
    return view;
  }

  /** The id of the operator that runs it. */
  String operator() {
    return host == null ? step.id() : host.id();
  }

  /** The attributes of the rows that it shows. */
  List<Attribute> shown() {
    return step instanceof WindowStep window ? window.shown(plan.inputOf(step)) : view.attributes();
  }

  /** Whether the end of the input empties it. */
  boolean runsOut() {
    return view.kind() == View.Kind.BORROWED
        && step instanceof WindowStep window
        && (window.rule() instanceof Rule.Closing || View.forgetsInTime(window));
  }

  /** Shows the rows of the shards that a scan can concern, and says when they stood so. */
  Moment show(SavedOperator state, Scan scan, int period, Viewer viewer) throws IOException {
    Setup.Factory logic = logic();
    int[] addresses = Shards.addresses(state.shards());
    AtomicReference<Moment> moment = new AtomicReference<>();
    state.read(
        shardsOf(scan, state.shards()),
        settings.state() == Settings.State.DISK,
        (backend, range, onDisk) -> {
          Map<String, Store> stores = new HashMap<>();
          Storage storage =
              new Storage(
                  name ->
                      stores.computeIfAbsent(name, any -> new KeyedStore(backend, addresses, name)),
                  // With timers, a logic leaves its keys on disk.
                  onDisk ? (shard, name, from, to) -> {} : null,
                  addresses.length,
                  range.getStartKeyGroup(),
                  range.getEndKeyGroup(),
                  true,
                  Integer.MAX_VALUE,
                  PAGE,
                  UnaryOperator.identity());
          Moment then = Moment.in(storage);
          moment.set(then);
          if (!(then.ended() && runsOut())) {
            logic.create(storage, Mute.INSTANCE).show(then.time(), period, viewer);
          }
        });
    return requireNonNull(moment.get());
  }

  /** Of a host, the keeper alone. */
  private Setup.Factory logic() {
    Setups setups = new Setups(plan, settings.timeZone());
    if (host == null) {
      return setups.of(step).factory();
    }
    Passive.Factory keeper = setups.of((Keeper) step, host.spread(), List.of()).factory();
    return (storage, out) -> keeper.create(storage.part(step.id()), out);
  }

  /** One shard, where the scan fixes the key by which the rows are spread. */
  private KeyGroupRange shardsOf(Scan scan, int shards) {
    List<Attribute> key = host == null ? step.key() : host.spread();
    Optional<List<Column>> values = key.isEmpty() ? Optional.empty() : scan.valuesOf(key);
    if (values.isEmpty()) {
      return KeyGroupRange.of(0, shards - 1);
    }
    RowBuffer row = new RowBuffer(key.size());
    KernelSource.ofColumns(List.of(), values.get(), settings.timeZone())
        .newKernel()
        .apply(0, new RowBuffer(0).strings(), row.writer());
    int shard = KeyCodec.of(key, key).encode(row.row()).shard(shards);
    return KeyGroupRange.of(shard, shard);
  }
}
