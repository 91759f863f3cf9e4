package io.millrace.flink.code;

import io.millrace.connectors.ConnectorException;
import io.millrace.spec.expression.function.ExpressionFailure;
import io.millrace.spec.graph.UserClass;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/** A user's class, with all that a task needs to make an instance of it. */
public record JavaCode(
    String className, Bundle bundle, Map<String, String> options, boolean finishes)
    implements UserClass {
  private static final int LONGEST_CHAIN = 16;

  /** The constructor that takes options, or else the one that takes nothing. */
  static Optional<Constructor<?>> constructorOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(
            each ->
                each.getParameterCount() == 0
                    || Arrays.equals(each.getParameterTypes(), new Class<?>[] {Map.class}))
        .max(Comparator.comparingInt(Constructor::getParameterCount));
  }

  public ClassLoader loader() {
    return bundle.loader();
  }

  /**
   * A new instance.
   *
   * @param user starts the sentence of a failure, as in "The node 'x'"
   * @throws ConnectorException if none can be made
   */
  public <T> T instantiate(Class<T> contract, String user) {
    try {
      Constructor<?> constructor = constructorOf(loader().loadClass(className)).orElseThrow();
      constructor.setAccessible(true);
      return contract.cast(
          constructor.getParameterCount() == 0
              ? constructor.newInstance()
              : constructor.newInstance(Collections.unmodifiableMap(options)));
    } catch (ReflectiveOperationException | LinkageError failure) {
      throw failure(user + " cannot start", failure);
    }
  }

  /** The failure that ends the job, in one sentence that starts with {@code lead}. */
  public ConnectorException failure(String lead, Throwable thrown) {
    return new ConnectorException(lead + ": " + describe(thrown) + ".", unwrap(thrown));
  }

  /**
   * What a call threw, as the failure of one event.
   *
   * @throws ConnectorException if it is one that no event is to blame for
   */
  public ExpressionFailure rejection(String user, Throwable thrown) {
    Throwable cause = unwrap(thrown);
    if (cause instanceof ExpressionFailure failure) {
      return failure;
    } else if (cause instanceof ConnectorException fatal) {
      throw fatal;
    } else if (cause instanceof OutOfMemoryError error) {
      throw error;
    } else if (cause instanceof LinkageError || cause instanceof InterruptedException) {
      throw failure(user + " failed", cause);
    }
    return new ExpressionFailure(describe(cause) + ".");
  }

  /** "Lookup.java:12 threw IOException: refused". */
  String describe(Throwable thrown) {
    Throwable cause = unwrap(thrown);
    String message = Objects.requireNonNullElse(cause.getMessage(), "");
    String first = message.lines().findFirst().orElse("").replaceFirst("\\.$", "");
    if (cause instanceof NoClassDefFoundError || cause instanceof ClassNotFoundException) {
      return lineOf(cause)
          + " needs the class "
          + first.replace('/', '.')
          + ", which is in none of the libraries";
    }
    return lineOf(cause)
        + " threw "
        + cause.getClass().getSimpleName()
        + (first.isEmpty() ? "" : ": " + first);
  }

  /** The innermost line of the user's that led to a failure, or else the name of the class. */
  public String lineOf(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .limit(LONGEST_CHAIN)
        .flatMap(each -> Arrays.stream(each.getStackTrace()))
        .filter(frame -> isOwn(frame.getClassName()) && frame.getLineNumber() > 0)
        .findFirst()
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
        .orElse(className);
  }

  private boolean isOwn(String name) {
    return name.equals(className)
        || name.startsWith(className + "$")
        || bundle.classes().containsKey(name);
  }

  private static Throwable unwrap(Throwable thrown) {
    boolean wraps =
        thrown instanceof InvocationTargetException
            || thrown instanceof CompletionException
            || thrown instanceof ExceptionInInitializerError;
    return wraps && thrown.getCause() != null ? unwrap(thrown.getCause()) : thrown;
  }

  @Override
  public String toString() {
    return className + (options.isEmpty() ? "" : " " + options);
  }
}
