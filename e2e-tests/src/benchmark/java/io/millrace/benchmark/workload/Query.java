package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.BidField;
import io.millrace.benchmark.bids.Bids;
import io.millrace.benchmark.bids.Feed;
import java.util.List;
import java.util.Set;

/**
 * One question about the bids, said once for each engine that is asked it. Each form reads its
 * feeds by their names, and writes to a sink that has the query's name.
 */
public interface Query {
  /** What its feeds come from and its rows go to. */
  enum Transport {
    FILES,
    KAFKA,
    /** From files to a table. */
    JDBC,
    /** From files to a server that answers slowly. */
    HTTP
  }

  String name();

  default Transport transport() {
    return Transport.FILES;
  }

  /** Within a millisecond, the lines of an earlier feed come first. */
  default List<Feed> feeds() {
    return List.of(Bids.USUAL);
  }

  /** The fields that the query reads, of each feed that has them. No engine is told of others. */
  Set<BidField> fields();

  /** The key of the result, if its rows replace each other. The final ones are compared. */
  default List<String> primaryKey() {
    return List.of();
  }

  /** The columns that sort the result into directories. */
  default List<String> partitionBy() {
    return List.of();
  }

  /** Millrace's nodes, without the sources and the sink. */
  String millrace();
}
