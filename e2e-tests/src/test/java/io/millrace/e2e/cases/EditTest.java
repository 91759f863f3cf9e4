package io.millrace.e2e.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.connectors.ConnectorException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.core.execution.SavepointFormatType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A job that starts from the savepoint of an application as it was before an edit. */
@ExtendWith(Harness.Extension.class)
class EditTest {
  private static final String APPLICATION =
      """
      settings: {state: disk, flink: {millrace.state.keys-in-memory: 2}}
      nodes:
        bids:
          type: source
          connector: file
          options: {path: bids.jsonl}
          attributes: {id: int, who: string, lot: int, price: int, ts: timestamp}
          time: {attribute: ts, tolerance: 9s}
        lotList:
          type: source
          connector: file
          options: {path: lots.csv}
          attributes: {lot: int, title: string}
        lots: {type: table, attributes: {lot: int, title: string}, primaryKey: [lot], load: lotList}
        offers: {type: filter, input: bids, select: [lot, price]}
        lastOffer:
          {type: table, input: offers, attributes: {lot: int, price: int}, primaryKey: [lot], retain: 9s}
        #more
        titled: {type: join, left: {input: bids, as: b}, right: {input: lots, as: l}, condition: b.lot = l.lot}
        titles: {type: processor, input: titled, outputs: [{to: titlesOut, select: [b.id, l.title]}]}
        compared:
          {type: join, left: {input: bids, as: b}, right: {input: lastOffer, as: o}, condition: b.lot = o.lot}
        raises: {type: processor, input: compared, outputs: [{to: raisesOut, select: [b.id, o.price]}]}
        totals:
          type: processor
          input: bids
          filter: price > 0
          partitionBy: [who]
          window: {type: slidingTime, size: 30s}
          outputs: [{to: totalsOut, select: {id: id, total: sum(price)}}]
        titlesOut: {type: sink, connector: console}
        raisesOut: {type: sink, connector: console}
        totalsOut: {type: sink, connector: console}
      """;

  private static final String MORE =
      """
      again: {type: join, left: {input: bids, as: b}, right: {input: lastOffer, as: o}, condition: b.lot = o.lot}
        sames: {type: processor, input: again, outputs: [{to: samesOut, select: [b.id, b.who, o.price]}]}
        named: {type: join, left: {input: bids, as: b}, right: {input: lots, as: l}, condition: b.lot = l.lot}
        names: {type: processor, input: named, outputs: [{to: namesOut, select: [b.id, l.title]}]}
        samesOut: {type: sink, connector: console}
        namesOut: {type: sink, connector: console}""";

  private Application application;

  @BeforeEach
  void write(Harness harness, @TempDir Path directory) throws IOException {
    for (String data : List.of("bids.jsonl", "lots.csv")) {
      Files.copy(Path.of("src/test/resources/savepoints/format-1", data), directory.resolve(data));
    }
    application =
        harness.application(
            Files.writeString(directory.resolve("app.yaml"), APPLICATION), Map.of());
  }

  @Test
  void addedNodesAndAChangedFilterKeepAllState() throws Exception {
    String edited =
        APPLICATION.replace("#more", MORE).replace("price > 0", "price >= 1 and lot > 0");

    Map<String, List<JsonNode>> rows = goOn(APPLICATION, edited, false);

    Map<String, List<JsonNode>> undisturbed = application.run(1).rows();
    assertThat(rows).containsAllEntriesOf(undisturbed);
    assertThat(rows.get("namesOut")).hasSizeBetween(20, 40);
    assertThat(undisturbed.get("titlesOut"))
        .endsWith(rows.get("namesOut").toArray(JsonNode[]::new));
  }

  @Test
  void aWindowGoesOnThoughItsOutputHasAnotherTarget() throws Exception {
    String edited =
        APPLICATION
            .replace("to: totalsOut", "to: between")
            .replace("totalsOut: {type: sink,", "totalsOut: {type: sink, input: between,")
            .replace("#more", "between: {type: stream}");

    assertThat(goOn(APPLICATION, edited, false)).isEqualTo(application.run(1).rows());
  }

  @Test
  void aRemovedJoinTakesOnlyItsOwnWaitingEvents() throws Exception {
    assertThat(goOn(APPLICATION.replace("#more", MORE), APPLICATION, true))
        .containsAllEntriesOf(application.run(1).rows());
  }

  @Test
  void stateThatNoLongerFitsIsRefusedByName() {
    assertThatThrownBy(
            () -> goOn(APPLICATION, APPLICATION.replace("size: 30s", "size: 40s"), false))
        .hasMessageContainingAll("'totals'", "its window");
  }

  @Test
  void anotherMaximumParallelismIsRefused() {
    String edited = APPLICATION.replace("flink: {", "flink: {pipeline.max-parallelism: 64, ");

    assertThatThrownBy(() -> goOn(APPLICATION, edited, false))
        .isInstanceOf(ConnectorException.class)
        .hasMessageContaining("max-parallelism of 128");
  }

  @Test
  void aCheckpointOfTheOtherBackendIsRefused() throws Exception {
    try (Run run = application.begin()) {
      Job first = run.start(2, Run.Reading.IN_SMALL_STEPS, 36, null);
      first.awaitGate();
      String checkpoint = first.checkpoint();
      first.fail();
      run.edit(APPLICATION.replace("state: disk", "state: memory"), false);

      assertThatThrownBy(() -> run.start(2, Run.Reading.AS_SHIPPED, Long.MAX_VALUE, checkpoint))
          .isInstanceOf(ConnectorException.class)
          .hasMessageContaining("another 'state' setting");
    }
  }

  @Test
  void aTableThatLosesItsRowsIsLoadedAgainWhileTheOthersGoOn() throws Exception {
    String edited =
        APPLICATION
            .replace("load: lotList", "load: lotList, retain: 1d")
            .replace("size: 30s", "size: 40s");

    Map<String, List<JsonNode>> rows = goOn(APPLICATION, edited, true);

    Map<String, List<JsonNode>> undisturbed = application.run(1).rows();
    assertThat(rows.get("raisesOut")).isEqualTo(undisturbed.get("raisesOut"));
    assertThat(rows.get("titlesOut"))
        .endsWith(undisturbed.get("titlesOut").subList(40, 60).toArray(JsonNode[]::new));
    assertThat(rows.get("totalsOut")).isNotEqualTo(undisturbed.get("totalsOut"));
  }

  private Map<String, List<JsonNode>> goOn(String before, String after, boolean dropsState)
      throws Exception {
    try (Run run = application.begin()) {
      run.edit(before, false);
      Job first = run.start(2, Run.Reading.IN_SMALL_STEPS, 36, null);
      first.awaitGate();
      String savepoint = first.savepoint(SavepointFormatType.CANONICAL);
      first.fail();
      run.edit(after, dropsState);
      run.start(3, Run.Reading.AS_SHIPPED, Long.MAX_VALUE, savepoint).awaitEnd();
      return run.outcome(null).rows();
    }
  }
}
