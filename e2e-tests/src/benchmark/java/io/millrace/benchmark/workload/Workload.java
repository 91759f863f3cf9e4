package io.millrace.benchmark.workload;

import io.millrace.benchmark.bids.BidField;
import io.millrace.benchmark.bids.Bids;
import io.millrace.benchmark.bids.Feed;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The queries that run together as one job. */
public record Workload(String name, Family family, List<Query> queries, Shares shares)
    implements Measurement {
  private static final List<Workload> OWN =
      List.of(
          of(Family.WINDOWS, new FilterQuery()).sqlOnOneIn(1, 2, 2),
          of(Family.WINDOWS, new TumblingQuery()).sqlOnOneIn(1, 5, 5),
          of(Family.WINDOWS, new SlidingQuery()).sqlOnOneIn(1, 50, 10),
          new Workload(
              "combined",
              Family.WINDOWS,
              List.of(new FilterQuery(), new TumblingQuery(), new SlidingQuery()),
              new Shares(1, 50, 10)),
          of(Family.WINDOWS, new HoppingTopQuery()).sqlOnOneIn(1, 10, 5),
          of(Family.WINDOWS, new LastTenQuery()).sqlOnOneIn(1, 50, 10),
          of(Family.WINDOWS, new SessionQuery()).sqlOnOneIn(1, 50, 5),
          of(Family.WINDOWS, new LatestQuery()).sqlOnOneIn(1, 5, 5),
          of(Family.WINDOWS, new ThrottleQuery()).sqlOnOneIn(1, 5, 5),
          of(Family.WINDOWS, new SnapshotQuery()).sqlOnOneIn(1, 5, 5),
          of(Family.JOINS, new InnerJoinQuery()).sqlOnOneIn(5, 100, 20),
          of(Family.JOINS, new OuterJoinQuery()).sqlOnOneIn(5, 100, 20),
          of(Family.JOINS, EnrichmentQuery.loaded(Bids.USUAL)).sqlOnOneIn(2, 100, 1),
          of(Family.JOINS, EnrichmentQuery.changing(Bids.USUAL)).sqlOnOneIn(2, 100, 1),
          of(Family.JOINS, new UpsertQuery()).sqlOnOneIn(2, 50, 1),
          of(Family.PATTERNS, new FollowedByQuery()).sqlOnOneIn(2, 100, 5),
          of(Family.PATTERNS, new CountedQuery()).sqlOnOneIn(10, 200, 20),
          of(Family.PATTERNS, new SequenceQuery()).sqlOnOneIn(5, 500, 10),
          of(Family.PATTERNS, new AbsenceQuery()).sqlOnOneIn(2, 50, 5),
          of(Family.PATTERNS, new DenseQuery()).sqlOnOneIn(20, 1000, 50),
          of(Family.FUNCTIONS, new FoldQuery()).sqlOnOneIn(2, 50, 5),
          of(Family.FUNCTIONS, new BatchSqlQuery()).sqlOnOneIn(2, 5, 5),
          of(Family.FUNCTIONS, new ContinuousSqlQuery()).sqlOnOneIn(2, 5, 5),
          of(Family.CONNECTORS, new CsvQuery()),
          of(Family.CONNECTORS, new KafkaQuery()),
          of(Family.CONNECTORS, new JdbcQuery("jdbcUpdates", BidField.BIDDER)).sqlOnOneIn(2, 1, 1),
          of(Family.CONNECTORS, new JdbcQuery("jdbcInserts", BidField.ID)).sqlOnOneIn(5, 1, 1));

  public static final List<Workload> ALL =
      Stream.concat(OWN.stream(), NexmarkQuery.all().map(Workload::nexmark)).toList();

  static Workload of(Family family, Query query) {
    return new Workload(query.name(), family, List.of(query), Shares.WHOLE);
  }

  private static Workload nexmark(NexmarkQuery query) {
    return new Workload(query.name(), Family.NEXMARK, List.of(query), query.shares());
  }

  public static Workload named(String name) {
    return ALL.stream().filter(workload -> workload.name.equals(name)).findFirst().orElseThrow();
  }

  private Workload sqlOnOneIn(int heap, int disk, int kafka) {
    return new Workload(name, family, queries, new Shares(heap, disk, kafka));
  }

  /** What its line is called where it reads one part in so many of the input. */
  public String nameOnOneIn(int divisor) {
    return divisor == 1 ? name : name + " 1/" + divisor;
  }

  public Query.Transport transport() {
    return queries.get(0).transport();
  }

  /** Flink SQL allows no primary key on a topic of plain JSON, which its temporal join needs. */
  public boolean canComeFromKafka() {
    return family != Family.CONNECTORS
        && as(FlinkSqlQuery.class).stream()
            .flatMap(query -> query.flinkSqlSetup().stream())
            .noneMatch(statement -> statement.contains("PRIMARY KEY"));
  }

  public List<Feed> feeds() {
    return queries.stream().flatMap(query -> query.feeds().stream()).distinct().toList();
  }

  public Set<BidField> fields(Feed feed) {
    Set<BidField> fields = EnumSet.of(BidField.TS);
    queries.forEach(query -> fields.addAll(query.fields()));
    fields.retainAll(feed.fields());
    return fields;
  }

  public boolean measuresTime() {
    return as(FlinkSqlQuery.class).stream().anyMatch(FlinkSqlQuery::measuresTime);
  }

  public boolean has(Class<? extends Query> form) {
    return queries.stream().allMatch(form::isInstance);
  }

  /** The queries, in a form that the workload {@link #has}. */
  public <T extends Query> List<T> as(Class<T> form) {
    return queries.stream().map(form::cast).toList();
  }
}
