package io.millrace.connectors.jdbc;

import io.millrace.connectors.ConnectorException;
import io.millrace.connectors.Options;
import io.millrace.connectors.OutageException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TimeZone;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.connector.jdbc.core.database.JdbcFactory;
import org.apache.flink.connector.jdbc.core.database.dialect.JdbcDialect;
import org.apache.flink.util.IOUtils;

/** A database, as one task reaches it. It holds secrets, so it is made on that task. */
public final class Server {
  /** How long a server that is away is waited for. A wrong address must not take much longer. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private static final Duration PAUSE = Duration.ofMillis(250);

  /** The driver would log a URL that it cannot parse. A logger lasts only while it is held. */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  private static final Pattern ADDRESS =
      Pattern.compile("//(?:[^/?;]*@)?([\\w.,:\\[\\]-]+(?:/[^/?;&@]+)?)(?![^?;]*@)");

  private final Options options;
  private final ZoneId zone;
  private final String url;
  private final Properties properties = new Properties();
  private boolean reached;

  /**
   * A server that has not been asked anything yet.
   *
   * @param zone of the timestamps that have none in the database
   * @param reached whether the job has been running, so that a server which is away will come back
   * @param defaults properties for PostgreSQL's driver, which those of the options override
   */
  public Server(Options options, ZoneId zone, boolean reached, Map<String, String> defaults) {
    this.options = options;
    this.zone = zone;
    this.reached = reached;
    url = options.text(ServerOptions.URL).orElse("");
    if (isPostgres()) {
      DRIVER_LOG.setLevel(Level.OFF);
      properties.putAll(
          Map.of("ApplicationName", "millrace", "loginTimeout", "12", "tcpKeepAlive", "true"));
      properties.putAll(defaults);
    }
    properties.putAll(options.map(ServerOptions.PROPERTIES));
    options.text(ServerOptions.USER).ifPresent(user -> properties.put("user", user));
    options
        .text(ServerOptions.PASSWORD)
        .ifPresent(password -> properties.put("password", password));
  }

  public boolean isPostgres() {
    return url.startsWith("jdbc:postgresql:");
  }

  public ZoneId zone() {
    return zone;
  }

  /** Flink's dialect for it, if the job or its libraries have one. */
  public Optional<JdbcDialect> dialect() {
    return ServiceLoader.load(JdbcFactory.class, options.surroundings().libraries()).stream()
        .map(ServiceLoader.Provider::get)
        .filter(factory -> factory.acceptsURL(url))
        .findFirst()
        .map(JdbcFactory::createDialect);
  }

  /** A new connection, in which each statement commits. */
  public Connection connect() throws SQLException {
    Driver driver = driver();
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        Connection connection = driver.connect(url, properties);
        if (connection == null) {
          throw new SQLException("its driver does not take this 'url'");
        }
        reached = true;
        return inZone(connection);
      } catch (SQLException failure) {
        boolean passes = Causes.passes(failure);
        if (!passes || System.nanoTime() > deadline || Thread.currentThread().isInterrupted()) {
          throw new SQLException(
              "no connection to " + address() + ": " + clause(failure), passes ? "08001" : null);
        }
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  /** The driver gives a session the machine's zone, by which PostgreSQL would convert times. */
  private Connection inZone(Connection connection) throws SQLException {
    if (isPostgres()) {
      try (PreparedStatement set =
          connection.prepareStatement("select set_config('TimeZone', ?, false)")) {
        // A bare number counts hours east of Greenwich, while +05:30 would count them west.
        set.setString(
            1,
            zone.normalized() instanceof ZoneOffset offset && !offset.equals(ZoneOffset.UTC)
                ? Double.toString(offset.getTotalSeconds() / 3600.0)
                : TimeZone.getTimeZone(zone.normalized()).getID());
        set.execute();
      } catch (SQLException failure) {
        IOUtils.closeQuietly(connection);
        throw failure;
      }
    }
    return connection;
  }

  private Driver driver() throws SQLException {
    ClassLoader libraries = options.surroundings().libraries();
    Optional<String> named = options.text(ServerOptions.DRIVER);
    try {
      if (named.isPresent()) {
        return Class.forName(named.get(), false, libraries)
            .asSubclass(Driver.class)
            .getConstructor()
            .newInstance();
      } else if (isPostgres()) {
        return new org.postgresql.Driver();
      }
      for (Driver driver : ServiceLoader.load(Driver.class, libraries)) {
        if (driver.acceptsURL(url)) {
          return driver;
        }
      }
    } catch (ReflectiveOperationException
        | ClassCastException
        | ServiceConfigurationError
        | LinkageError unusable) {
      throw new SQLException(
          "the driver "
              + named.orElse("for " + scheme())
              + " cannot be loaded ("
              + unusable
              + "); add its jars to 'libraries'");
    }
    throw new SQLException("there is no driver for " + scheme() + "; add its jar to 'libraries'");
  }

  private String scheme() {
    Matcher scheme = Pattern.compile("jdbc:[\\w-]+").matcher(url);
    return scheme.lookingAt() ? scheme.group() : "this 'url'";
  }

  /** As much of the URL as is sure to hold no password. */
  private String address() {
    Matcher address = ADDRESS.matcher(url);
    return address.find() ? address.group(1) : scheme();
  }

  /** Whether the same work may succeed if it is tried again. */
  public boolean passes(SQLException failure) {
    return reached && Causes.passes(failure);
  }

  /** Why something failed, with no secret. */
  public String clause(SQLException failure) {
    return Causes.clause(
        failure, message -> options.surroundings().hide(message.replace(url, address())));
  }

  /** What to throw: a failure that restarts the job, or one that ends it. */
  public RuntimeException failure(String subject, SQLException failure) {
    String sentence = subject + ": " + clause(failure) + ".";
    return passes(failure) ? new OutageException(sentence) : new ConnectorException(sentence);
  }
}
