package dev.heddle.programs;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Prints each key that Spark's core and YARN modules declare, as key=default. Only for Spark. */
public final class DeclaredKeys {
  private static final String CORE = "org.apache.spark.internal.config.";

  private DeclaredKeys() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    for (String name :
        List.of(
            "package",
            "Deploy",
            "History",
            "Kryo",
            "Network",
            "Python",
            "R",
            "Status",
            "Streaming",
            "Tests",
            "UI",
            "Worker")) {
      Class.forName(CORE + name + "$");
    }
    Class.forName("org.apache.spark.deploy.yarn.config.package$");
    Class<?> registry = Class.forName(CORE + "ConfigEntry$");
    Field known = registry.getDeclaredField("knownConfigs");
    known.setAccessible(true);
    Map<?, ?> entries = (Map<?, ?>) known.get(registry.getField("MODULE$").get(null));
    for (Map.Entry<?, ?> entry : new TreeMap<>(entries).entrySet()) {
      Object value =
          Class.forName(CORE + "ConfigEntry")
              .getMethod("defaultValueString")
              .invoke(entry.getValue());
      System.out.println(entry.getKey() + "=" + value);
    }
  }
}
