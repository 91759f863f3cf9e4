package io.millrace.benchmark;

import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.workload.Query;
import io.millrace.benchmark.workload.Workload;
import io.millrace.servers.Broker;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * A broker with a topic for each input, and a new one for each run of a query that writes to Kafka.
 * Every engine reads committed records up to the end, and writes in transactions.
 */
final class KafkaServer implements Server {
  private final Broker broker = new Broker(Map.of());
  private final int partitions;
  private final Map<FeedFile, Outside> sources = new HashMap<>();
  private final Map<String, String> outputs = new HashMap<>();

  KafkaServer(int partitions) {
    this.partitions = partitions;
  }

  /** Fills the input's topic when it is first needed. */
  private Outside source(FeedFile input) throws IOException {
    Outside source = sources.get(input);
    if (source == null) {
      source =
          topic(
              load(input),
              ", end: latest",
              Map.of(
                  "scan.startup.mode", "earliest-offset",
                  "scan.bounded.mode", "latest-offset",
                  "properties.isolation.level", "read_committed"));
      sources.put(input, source);
    }
    return source;
  }

  /** Deals the lines out to the partitions in turn. */
  private String load(FeedFile input) throws IOException {
    String topic = broker.newTopic(input.feed().name(), partitions);
    try (BufferedReader lines = Files.newBufferedReader(input.path());
        KafkaProducer<String, String> producer =
            broker.producer(Map.of("batch.size", "262144", "linger.ms", "50"))) {
      int partition = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        var unused = producer.send(new ProducerRecord<>(topic, partition, null, line));
        partition = (partition + 1) % partitions;
      }
    }
    return topic;
  }

  @Override
  public Map<String, Outside> prepare(Workload workload, List<FeedFile> inputs) throws IOException {
    Map<String, Outside> all = new HashMap<>();
    for (FeedFile input : inputs) {
      all.put(input.feed().name(), source(input));
    }
    if (workload.transport() != Query.Transport.KAFKA) {
      return all;
    }
    for (Query query : workload.queries()) {
      String topic = broker.newTopic(query.name(), partitions);
      outputs.put(query.name(), topic);
      all.put(
          query.name(),
          topic(
              topic,
              "",
              Map.of(
                  "sink.delivery-guarantee", "exactly-once",
                  "sink.transactional-id-prefix", topic,
                  "properties.transaction.timeout.ms", "300000")));
    }
    return all;
  }

  private Outside topic(String topic, String millrace, Map<String, String> flink) {
    Map<String, String> table = new HashMap<>(flink);
    table.putAll(
        Map.of(
            "connector",
            "kafka",
            "format",
            "json",
            "topic",
            topic,
            "properties.bootstrap.servers",
            broker.servers()));
    return new Outside(
        "kafka",
        "{servers: '%s', topic: %s%s}".formatted(broker.servers(), topic, millrace),
        table);
  }

  @Override
  public void collect(Query query, Path output) throws IOException {
    String topic = outputs.get(query.name());
    if (topic != null) {
      Files.write(
          Files.createDirectories(output).resolve("committed.jsonl"),
          broker.committed(topic).stream().map(ConsumerRecord::value).toList());
    }
  }

  @Override
  public void close() {
    broker.close();
  }
}
