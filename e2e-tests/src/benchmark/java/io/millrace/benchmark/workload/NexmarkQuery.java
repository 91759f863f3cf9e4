package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.BidField;
import io.millrace.benchmark.bids.Feed;
import io.millrace.benchmark.bids.Market;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One of Nexmark's queries. In both texts, {@code $out} is the sink.
 *
 * @param primaryKey of the result, if its rows replace each other
 * @param partitionBy the columns that sort the result into directories
 */
record NexmarkQuery(
    String name,
    List<Feed> feeds,
    Set<BidField> fields,
    String nodes,
    String flinkSql,
    List<String> flinkSqlSetup,
    List<String> primaryKey,
    List<String> partitionBy)
    implements FlinkSqlQuery {

  /** {@code fields} are names, with spaces between them. */
  static NexmarkQuery of(
      int number, List<Feed> feeds, String fields, String nodes, String flinkSql) {
    return new NexmarkQuery(
        "q" + number,
        feeds,
        Stream.of(fields.split(" ")).map(BidField::named).collect(Collectors.toSet()),
        nodes,
        flinkSql,
        List.of(),
        List.of(),
        List.of());
  }

  static NexmarkQuery onBids(int number, String fields, String nodes, String flinkSql) {
    return of(number, List.of(Market.bids), fields, nodes, flinkSql);
  }

  /** All of them, in the order of their numbers. */
  static Stream<NexmarkQuery> all() {
    return Stream.of(NexmarkSelections.ALL, NexmarkWindows.ALL, NexmarkJoins.ALL)
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(query -> Integer.parseInt(query.name.substring(1))));
  }

  NexmarkQuery after(String statement) {
    return new NexmarkQuery(
        name, feeds, fields, nodes, flinkSql, List.of(statement), primaryKey, partitionBy);
  }

  NexmarkQuery keyedBy(String... columns) {
    return new NexmarkQuery(
        name, feeds, fields, nodes, flinkSql, flinkSqlSetup, List.of(columns), partitionBy);
  }

  NexmarkQuery partitionedBy(String... columns) {
    return new NexmarkQuery(
        name, feeds, fields, nodes, flinkSql, flinkSqlSetup, primaryKey, List.of(columns));
  }

  Shares shares() {
    int disk =
        switch (name) {
          case "q2", "q3", "q8", "q14" -> 2;
          case "q5", "q16", "q18" -> 10;
          case "q11", "q19", "q20" -> 20;
          case "q4", "q6", "q9", "q13" -> 50;
          default -> 5;
        };
    int kafka =
        switch (name) {
          case "q2", "q3", "q8" -> 2;
          case "q9", "q19", "q21", "q22" -> 10;
          default -> 5;
        };
    return new Shares(2, disk, kafka);
  }

  @Override
  public String millrace() {
    return nodes.replace("$out", name);
  }

  @Override
  public boolean measuresTime() {
    return flinkSql.contains("event_time");
  }
}
