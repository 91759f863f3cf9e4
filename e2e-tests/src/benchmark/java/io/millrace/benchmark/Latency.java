package io.millrace.benchmark;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import io.millrace.benchmark.workload.Family;
import io.millrace.benchmark.workload.Measurement;
import io.millrace.servers.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * The time from sending an event to Kafka until a reader of committed messages has its alert. One
 * job with default settings gives each event four alerts: two kinds, each with both guarantees.
 */
final class Latency implements Table<Latency>, Measurement {
  private static final int EVENTS_A_SECOND = 200;

  /** A whole number of checkpoint intervals, so that each moment of one has the same weight. */
  private static final Duration LENGTH = Duration.ofSeconds(30);

  private static final String APPLICATION =
      """
      name: latency
      nodes:
        payments:
          type: source
          connector: kafka
          options: {servers: '%s', topic: %s}
          attributes: {card: int, amount: int, sent: long}
        large:
          type: processor
          input: payments
          filter: amount > 0
          outputs: [{to: filter, select: [sent]}]
        lastMinute:
          type: processor
          input: payments
          window: {type: slidingTime, size: 1m}
          outputs: [{to: sliding, select: [sent], groupBy: [card], having: sum(amount) > 0}]
        filter: {type: stream}
        sliding: {type: stream}
      """;

  /** One sink's alerts, and how many seconds each took. */
  private record Alerts(String query, String delivery, List<Double> seconds) {}

  @Override
  public String name() {
    return "latency";
  }

  @Override
  public Family family() {
    return Family.CONNECTORS;
  }

  @Override
  public List<Latency> lines() {
    return List.of(this);
  }

  @Override
  public void print(List<Latency> chosen, Session session)
      throws IOException, InterruptedException {
    System.out.println(
        Report.header(List.of("Alert", "Delivery", "Events", "Median", "99th percentile")));
    session.print(name(), () -> rows(session.setup(), Launch.emptied(session.runs(name()))));
  }

  private static String rows(Setup setup, Path directory)
      throws IOException, InterruptedException, BenchmarkFailure {
    try (Broker broker = new Broker(Map.of());
        KafkaProducer<String, String> producer = broker.producer(Map.of("linger.ms", "0"))) {
      String input = broker.newTopic("payments", setup.settings().parallelism());
      Map<String, Alerts> byTopic = writeApplication(broker, input, directory);
      Process job = new Launch(MillraceEngine.command("run", setup), directory).start();
      ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
      try {
        AtomicLong events = new AtomicLong();
        var unused =
            clock.scheduleAtFixedRate(
                () -> {
                  long card = events.incrementAndGet() % 1000;
                  String payment =
                      "{\"card\":%d,\"amount\":1,\"sent\":%d}".formatted(card, System.nanoTime());
                  var unusedToo =
                      producer.send(new ProducerRecord<>(input, Long.toString(card), payment));
                },
                0,
                1000 / EVENTS_A_SECOND,
                TimeUnit.MILLISECONDS);
        read(broker, byTopic, job, setup.limit());
      } finally {
        clock.shutdown();
        job.destroyForcibly().waitFor();
      }
      return String.join("\n", byTopic.values().stream().map(Latency::row).toList());
    }
  }

  private static Map<String, Alerts> writeApplication(Broker broker, String input, Path directory)
      throws IOException {
    StringBuilder yaml = new StringBuilder(APPLICATION.formatted(broker.servers(), input));
    Map<String, Alerts> byTopic = new LinkedHashMap<>();
    for (String query : List.of("filter", "sliding")) {
      for (String delivery : List.of("exactlyOnce", "atLeastOnce")) {
        String topic = broker.newTopic(query, 1);
        byTopic.put(topic, new Alerts(query, delivery, new ArrayList<>()));
        yaml.append(
            "  %1$s_%2$s: {type: sink, connector: kafka, format: csv, input: %1$s, options: {servers: '%3$s', topic: %4$s, delivery: %2$s}}\n"
                .formatted(query, delivery, broker.servers(), topic));
      }
    }
    Files.writeString(directory.resolve("app.yaml"), yaml);
    return byTopic;
  }

  /** Times the events that are sent from the moment at which every sink has shown an alert. */
  private static void read(Broker broker, Map<String, Alerts> byTopic, Process job, Duration limit)
      throws BenchmarkFailure {
    Map<String, Object> properties =
        Map.of(
            "bootstrap.servers",
            broker.servers(),
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest");
    long deadline = System.nanoTime() + limit.plus(LENGTH).toNanos();
    Map<String, Long> newest = new LinkedHashMap<>();
    long start = Long.MAX_VALUE - LENGTH.multipliedBy(2).toNanos();
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(properties, new StringDeserializer(), new StringDeserializer())) {
      consumer.assign(
          byTopic.keySet().stream().map(topic -> new TopicPartition(topic, 0)).toList());
      while (!hasPassed(newest, start + LENGTH.plusSeconds(1).toNanos())) {
        if (!job.isAlive() || System.nanoTime() > deadline) {
          throw new BenchmarkFailure("the alerts did not come; see the output.log of latency");
        }
        for (ConsumerRecord<String, String> alert : consumer.poll(Duration.ofSeconds(1))) {
          long sent = Long.parseLong(alert.value());
          long now = System.nanoTime();
          if (newest.put(alert.topic(), sent) == null && newest.size() == byTopic.size()) {
            start = now;
          }
          if (sent >= start && sent < start + LENGTH.toNanos()) {
            requireNonNull(byTopic.get(alert.topic())).seconds().add((now - sent) / 1e9);
          }
        }
      }
    }
  }

  private static boolean hasPassed(Map<String, Long> newest, long time) {
    return !newest.isEmpty() && newest.values().stream().allMatch(sent -> sent > time);
  }

  private static String row(Alerts alerts) {
    return Report.line(
        List.of(
            alerts.query(),
            alerts.delivery(),
            Report.count(alerts.seconds().size()),
            Report.format("%.3f s", Quantiles.median().compute(alerts.seconds())),
            Report.format("%.3f s", Quantiles.percentiles().index(99).compute(alerts.seconds()))));
  }
}
