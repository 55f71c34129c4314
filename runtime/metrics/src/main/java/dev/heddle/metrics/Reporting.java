package dev.heddle.metrics;

import com.codahale.metrics.MetricRegistry;
import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.Settings;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.metrics.sink.Sink;
import org.apache.spark.metrics.source.Source;
import org.jspecify.annotations.Nullable;

/**
 * One process's sources of metrics, and the sinks that they go to. A sink or source that cannot
 * work is left out with a warning, since the job's result does not depend on it. Thread-safe.
 */
public final class Reporting {
  private static final List<String> SERVLETS = List.of("MetricsServlet", "PrometheusServlet");

  /** The objects with the counts of SQL's code generator and of its catalog. */
  private static final List<String> LIBRARY_SOURCES =
      List.of("CodegenMetrics$", "HiveCatalogMetrics$");

  private static @Nullable Reporting current;

  private final String prefix;
  private final MetricRegistry registry = new MetricRegistry();
  private final List<Source> sources = new CopyOnWriteArrayList<>();
  private final Map<String, Sink> sinks = new TreeMap<>();

  private Reporting(String prefix) {
    this.prefix = prefix;
  }

  /** The instance that was started last, if it still runs, or else one without sinks. */
  public static synchronized Reporting current() {
    if (current == null) {
      current = new Reporting("");
    }
    return current;
  }

  /** Starts the sinks, which report until {@link #stop}. The loader must see the site's classes. */
  public static Reporting start(
      MetricsConfiguration configuration,
      Settings settings,
      String applicationId,
      String executorId,
      ClassLoader loader,
      List<Source> sources) {
    Map<String, String> values = new HashMap<>(settings.asMap());
    values.put("spark.app.id", applicationId);
    values.put("spark.executor.id", executorId);
    String namespace =
        new Settings(values).find(MonitoringSettings.METRICS_NAMESPACE).orElse(applicationId);
    Reporting reporting = new Reporting(MetricRegistry.name(namespace, executorId));
    sources.forEach(reporting::register);
    JvmFigures.sources().forEach(reporting::register);
    reporting.addSources(configuration, loader);
    configuration.sinks().forEach((name, options) -> reporting.addSink(name, options, loader));

    synchronized (Reporting.class) {
      current = reporting;
    }
    return reporting;
  }

  private void addSources(MetricsConfiguration configuration, ClassLoader loader) {
    for (String name :
        Arrangement.current().hasSparkLibraries() ? LIBRARY_SOURCES : List.<String>of()) {
      attempt(
          "source " + name,
          () ->
              register(
                  (Source)
                      loader
                          .loadClass("org.apache.spark.metrics.source." + name)
                          .getField("MODULE$")
                          .get(null)));
    }
    configuration
        .sources()
        .forEach(
            (name, options) ->
                attempt(
                    "source " + name,
                    () ->
                        register(
                            loader
                                .loadClass(options.getProperty(MetricsConfiguration.CLASS))
                                .asSubclass(Source.class)
                                .getConstructor()
                                .newInstance())));
  }

  private synchronized void addSink(String name, Properties options, ClassLoader loader) {
    String className = options.getProperty(MetricsConfiguration.CLASS);
    if (SERVLETS.stream()
        .anyMatch(servlet -> className.equals("org.apache.spark.metrics.sink." + servlet))) {
      warn(
          "sink " + name,
          "Heddle's UI serves no metrics. Use JmxSink with Prometheus's JMX exporter, or a sink that pushes.");
      return;
    }
    attempt(
        "sink " + name,
        () -> {
          Sink sink = construct(loader.loadClass(className).asSubclass(Sink.class), options);
          sink.start();
          sinks.put(name, sink);
        });
  }

  /** Uses a method handle, since reflection would load the types of all the other constructors. */
  private Sink construct(Class<? extends Sink> type, Properties options) throws Throwable {
    MethodType usual = MethodType.methodType(void.class, Properties.class, MetricRegistry.class);
    MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
    try {
      return (Sink) lookup.findConstructor(type, usual).invoke(options, registry);
    } catch (NoSuchMethodException writtenForSpark2) {
      // A sink for Spark 2 also takes a SecurityManager, which Heddle does not have.
      for (Constructor<?> constructor : type.getConstructors()) {
        if (constructor.getParameterCount() == 3) {
          return (Sink) constructor.newInstance(options, registry, null);
        }
      }
      throw new IllegalArgumentException(
          type.getName() + " has no constructor that takes Properties and a MetricRegistry.",
          writtenForSpark2);
    }
  }

  /** Adds a source. Those of its metrics whose names are taken already are left out. */
  public void register(Source source) {
    sources.add(source);
    try {
      registry.register(MetricRegistry.name(prefix, source.sourceName()), source.metricRegistry());
    } catch (IllegalArgumentException taken) {
      // Programs register a source from every task, and Spark lets them.
    }
  }

  public void remove(Source source) {
    sources.remove(source);
    String start = MetricRegistry.name(prefix, source.sourceName()) + ".";
    registry.removeMatching((name, metric) -> name.startsWith(start));
  }

  public List<Source> sourcesNamed(String name) {
    return sources.stream().filter(source -> source.sourceName().equals(name)).toList();
  }

  public synchronized void report() {
    sinks.forEach((name, sink) -> attempt("sink " + name, sink::report));
  }

  /** Reports once more, so that a job shorter than a sink's period is not missed. */
  public synchronized void stop() {
    report();
    sinks.forEach((name, sink) -> attempt("sink " + name, sink::stop));
    sinks.clear();
    synchronized (Reporting.class) {
      current = current == this ? null : current;
    }
  }

  private interface Step {
    void run() throws Throwable;
  }

  private static void attempt(String subject, Step step) {
    try {
      step.run();
    } catch (Throwable thrown) {
      Throwable cause =
          thrown instanceof InvocationTargetException
              ? Objects.requireNonNullElse(thrown.getCause(), thrown)
              : thrown;
      if (cause instanceof ClassNotFoundException || cause instanceof LinkageError) {
        warn(
            subject,
            cause
                + ". Check the class's name, and add its jar with --jars. If it uses Spark's internals, set SPARK_HOME and "
                + ApplicationSettings.SPARK_LIBRARIES.key()
                + "=true.");
      } else {
        warn(
            subject,
            cause.getClass() == IllegalArgumentException.class
                ? String.valueOf(cause.getMessage())
                : cause.toString());
      }
    }
  }

  private static void warn(String subject, String reason) {
    System.err.println("Warning: the metrics " + subject + " does not work: " + reason);
  }
}
