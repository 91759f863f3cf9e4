package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.BidField;
import io.millrace.benchmark.bids.Feed;
import java.util.List;
import java.util.Set;

/** Posts a file that is larger than the heap to a slow server, so the source has to wait. */
final class SlowSinkCheck {
  /** Long, so that the rows are few enough for the server. */
  private static final int TITLE_LENGTH = 32 << 10;

  private SlowSinkCheck() {}

  static Check check() {
    Set<BidField> fields = Set.of(BidField.TS, BidField.ID, BidField.TITLE);
    Feed documents =
        new PlainFeed(
            "documents",
            fields,
            true,
            rows ->
                (id, time, out) ->
                    // Ten a second, so that few wait for the source's tolerance.
                    out.put("id", id)
                        .put("title", Titles.of(id, TITLE_LENGTH))
                        .put("ts", 100 * id)
                        .end());
    Query query =
        new SoloQuery(
            "out",
            Query.Transport.HTTP,
            List.of(documents),
            fields,
            "report: {type: processor, input: documents, outputs: [{to: out}]}");
    return new Check("slowSink", Family.CONNECTORS, false, 0.0006, query, documents);
  }
}
