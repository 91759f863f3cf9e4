package io.millrace.connectors.kafka;

import io.millrace.connectors.ConnectorException;
import io.millrace.connectors.Options;
import io.millrace.connectors.OutageException;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.TemporaryClassLoaderContext;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Makes Kafka's clients from {@link KafkaOptions}. It can travel in a job, since it reads the
 * options only when it is asked. What it throws shows no secret, and so has no cause.
 */
public record KafkaClients(Options options) implements Serializable {
  /** How long a call of {@link #admin} waits for the brokers. */
  static final Duration PATIENCE = Duration.ofSeconds(12);

  /** Whether this process has the secrets. One that only submits the job may not. */
  public boolean canConnect() {
    try {
      properties(Map.of());
      return true;
    } catch (ConnectorException unset) {
      return false;
    }
  }

  /** The user's properties over these defaults. Paths are made absolute. */
  public Properties properties(Map<String, String> defaults) {
    Properties all = new Properties();
    all.setProperty(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, "false");
    all.putAll(defaults);
    options
        .map(KafkaOptions.PROPERTIES)
        .forEach(
            (name, value) ->
                all.setProperty(
                    name,
                    name.endsWith("store.location")
                        ? options.directory().resolve(value).toString()
                        : value));
    KafkaOptions.login(options).ifPresent(login -> all.setProperty(KafkaOptions.LOGIN, login));
    all.setProperty(
        CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG,
        String.join(",", KafkaOptions.servers(options)));
    return all;
  }

  /**
   * Calls a client's constructor, which can find login modules among the libraries.
   *
   * @throws ConnectorException if it refuses the properties
   * @throws OutageException if no server's name can be resolved
   */
  public <T> T create(Supplier<T> client) {
    try (TemporaryClassLoaderContext ignored =
        TemporaryClassLoaderContext.of(options.surroundings().libraries())) {
      return client.get();
    } catch (KafkaException | IllegalArgumentException | SecurityException refused) {
      throw new Sentences(options).ofSetUp(refused);
    }
  }

  /** A client whose calls fail after {@link #PATIENCE}. The caller closes it. */
  public AdminClient admin() {
    Properties properties = properties(Map.of());
    // A consumer's or a producer's timeouts would keep a wrong address from showing soon.
    String patience = Long.toString(PATIENCE.toMillis());
    properties.setProperty(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, patience);
    properties.setProperty(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, patience);
    properties.remove(CommonClientConfigs.RETRIES_CONFIG);
    return create(() -> AdminClient.create(properties));
  }

  /**
   * Describes a topic.
   *
   * @throws ConnectorException if there is none of this name
   * @throws KafkaException if the call fails otherwise
   */
  public TopicDescription describe(AdminClient admin, String topic) {
    try {
      return await(admin.describeTopics(List.of(topic)).allTopicNames()).values().iterator().next();
    } catch (UnknownTopicOrPartitionException missing) {
      throw new ConnectorException(new Sentences(options).noTopic(topic));
    }
  }

  /** The result of an admin's call, or what it failed with. */
  public static <T> T await(KafkaFuture<T> call) {
    try {
      return call.get();
    } catch (ExecutionException failure) {
      throw failure.getCause() instanceof KafkaException cause
          ? cause
          : new KafkaException(failure.getCause());
    } catch (InterruptedException cancelled) {
      throw new InterruptException(cancelled);
    }
  }

  /** The failure as one that the user must mend, unless waiting may mend it. */
  public Optional<ConnectorException> fault(Throwable failure) {
    return ExceptionUtils.findThrowable(failure, ConnectorException.class)
        .or(() -> new Sentences(options).ofFault(failure).map(ConnectorException::new));
  }

  /** Says why the brokers cannot be used at all, where nothing has reached them before. */
  public ConnectorException explain(Throwable failure) {
    return fault(failure)
        .orElseGet(() -> new ConnectorException(new Sentences(options).ofFirstContact(failure)));
  }

  /** A sentence about a failure that waiting may mend. */
  public String outage(Throwable failure) {
    return new Sentences(options).ofOutage(failure);
  }
}
