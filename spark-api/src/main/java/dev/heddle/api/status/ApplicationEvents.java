package dev.heddle.api.status;

import dev.heddle.driver.events.Event;
import dev.heddle.types.bridge.ScalaCollections;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListenerApplicationStart;
import org.apache.spark.scheduler.SparkListenerEnvironmentUpdate;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.cluster.ExecutorInfo;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/** Spark's events about the application and its executors. */
final class ApplicationEvents {
  private final SparkContext context;
  private final Map<String, String> logAddresses = new HashMap<>();

  ApplicationEvents(SparkContext context) {
    this.context = context;
  }

  SparkListenerApplicationStart start(Event.ApplicationStarted started) {
    return new SparkListenerApplicationStart(
        context.appName(),
        Option.apply(started.applicationId()),
        context.startTime(),
        context.sparkUser(),
        Option.apply(started.attemptId()),
        Option.empty(),
        Option.empty());
  }

  SparkListenerEnvironmentUpdate environment() {
    Map<String, String> settings = new HashMap<>();
    for (Tuple2<String, String> setting : context.conf().getAll()) {
      settings.put(setting._1(), setting._2());
    }
    Map<String, String> hadoop = new HashMap<>();
    context
        .hadoopConfiguration()
        .forEach(setting -> hadoop.put(setting.getKey(), setting.getValue()));
    Map<String, String> system = new HashMap<>();
    for (String key : System.getProperties().stringPropertyNames()) {
      if (!key.startsWith("spark.") && !key.equals("java.class.path")) {
        system.put(key, System.getProperty(key, ""));
      }
    }
    Map<String, String> classPath = new HashMap<>();
    for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
      classPath.put(entry, "System Classpath");
    }
    for (Seq<String> added :
        List.of(context.listJars(), context.listFiles(), context.listArchives())) {
      ScalaCollections.toJava(added).forEach(entry -> classPath.put(entry, "Added By User"));
    }
    Map<String, String> jvm =
        Map.of(
            "Java Home",
            System.getProperty("java.home"),
            "Java Version",
            System.getProperty("java.version") + " (" + System.getProperty("java.vendor") + ")",
            "Scala Version",
            scala.util.Properties.versionString());
    return new SparkListenerEnvironmentUpdate(
        ScalaCollections.map(
            Map.of(
                "JVM Information",
                sorted(jvm),
                "Spark Properties",
                sorted(settings),
                "Hadoop Properties",
                sorted(hadoop),
                "System Properties",
                sorted(system),
                "Metrics Properties",
                sorted(Map.of()),
                "Classpath Entries",
                sorted(classPath))));
  }

  private static scala.collection.Seq<Tuple2<String, String>> sorted(Map<String, String> values) {
    List<Tuple2<String, String>> pairs = new ArrayList<>();
    new TreeMap<>(values).forEach((key, value) -> pairs.add(new Tuple2<>(key, value)));
    return ScalaCollections.list(pairs);
  }

  void launched(Event.ExecutorLaunched launched) {
    logAddresses.put(launched.executorId(), launched.logAddress());
  }

  void forget(String executorId) {
    logAddresses.remove(executorId);
  }

  SparkListenerExecutorAdded added(Event.ExecutorAdded added) {
    String address = logAddresses.get(added.executorId());
    Map<String, String> logs =
        address == null
            ? Map.of()
            : Map.of("stdout", address + "/stdout", "stderr", address + "/stderr");
    return new SparkListenerExecutorAdded(
        added.time(),
        added.executorId(),
        new ExecutorInfo(added.host(), added.cores(), ScalaCollections.map(logs)));
  }
}
