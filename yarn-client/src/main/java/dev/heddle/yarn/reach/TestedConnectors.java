package dev.heddle.yarn.reach;

import java.util.List;

/**
 * The connectors and extensions that run in Heddle's tests. Their code is not read, since it also
 * serves streaming and other releases of Spark. A release is known by the name of its jar.
 */
final class TestedConnectors {
  private record Connector(String packages, String release) {}

  private static final String DELTA = "delta-spark_2.12-3.3.";
  private static final String ICEBERG = "iceberg-spark-runtime-3.5_2.12-1.10.";

  private static final List<Connector> ALL =
      List.of(
          new Connector("io/delta/", DELTA),
          new Connector("org/apache/spark/sql/", DELTA),
          new Connector("org/apache/iceberg/", ICEBERG),
          new Connector("org/apache/spark/sql/", ICEBERG),
          new Connector("io/openlineage/", ""));

  private TestedConnectors() {}

  static boolean mayHold(String className) {
    for (Connector connector : ALL) {
      if (className.startsWith(connector.packages())) {
        return true;
      }
    }
    return false;
  }

  static boolean hold(String className, String jarName) {
    for (Connector connector : ALL) {
      if (className.startsWith(connector.packages()) && jarName.contains(connector.release())) {
        return true;
      }
    }
    return false;
  }
}
