package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.BidField;
import io.millrace.benchmark.bids.Feed;
import java.util.List;
import java.util.Set;

/** A query for Millrace alone. */
record SoloQuery(
    String name, Transport transport, List<Feed> feeds, Set<BidField> fields, String millrace)
    implements Query {
  /** One whose nodes write to the files of the sink {@code out}. */
  SoloQuery(List<Feed> feeds, Set<BidField> fields, String millrace) {
    this("out", Transport.FILES, feeds, fields, millrace);
  }
}
