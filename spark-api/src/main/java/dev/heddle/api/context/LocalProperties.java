package dev.heddle.api.context;

import dev.heddle.dataflow.lineage.CallSite;
import dev.heddle.driver.JobProperties;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The properties of a thread's jobs. A new thread starts with a copy of its creator's. */
public final class LocalProperties {
  public static final String CALL_SITE = "callSite.short";

  private final InheritableThreadLocal<Properties> current =
      new InheritableThreadLocal<>() {
        @Override
        protected Properties initialValue() {
          return new Properties();
        }

        @Override
        protected Properties childValue(Properties parent) {
          return (Properties) parent.clone();
        }
      };

  /** Where each running query began, by its id. */
  private final Map<String, CallSite> queries = new ConcurrentHashMap<>();

  /** Programs may change the properties in it, or replace them. */
  public InheritableThreadLocal<Properties> ofThreads() {
    return current;
  }

  /** An immutable copy. */
  public Map<String, String> all() {
    Properties properties = current.get();
    Map<String, String> copy = new HashMap<>();
    for (String key : properties.stringPropertyNames()) {
      copy.put(key, properties.getProperty(key));
    }
    return Map.copyOf(copy);
  }

  /** A job's properties, in the form that Spark gives them. */
  public static Properties copyOf(Map<String, String> values) {
    Properties properties = new Properties();
    properties.putAll(values);
    return properties;
  }

  /** Null removes the property. */
  public void set(String key, @Nullable String value) {
    current.get().compute(key, (same, old) -> value);
  }

  /**
   * An executor that runs a step on its caller's thread, with this thread's present properties and
   * call site.
   */
  public Executor captured() {
    Properties captured = (Properties) current.get().clone();
    captured.put(CALL_SITE, callSite());
    return step -> {
      Properties own = current.get();
      current.set(captured);
      try {
        step.run();
      } finally {
        current.set(own);
      }
    };
  }

  public Set<String> tags() {
    return JobProperties.tags(all());
  }

  public void setTag(String tag, boolean present) {
    Set<String> tags = tags();
    tags.remove(validTag(tag));
    if (present) {
      tags.add(tag);
    }
    set(JobProperties.TAGS, tags.isEmpty() ? null : String.join(",", tags));
  }

  public static String validTag(@Nullable String tag) {
    if (tag == null || tag.isEmpty() || tag.contains(",")) {
      throw new IllegalArgumentException("Spark job tag cannot be null, be empty or contain ','.");
    }
    return tag;
  }

  /** The call site that the program has set, or else the real one: "count at Main.java:20". */
  public String callSite() {
    return here().toString();
  }

  /** The current call site. On a thread of SQL's own, it is where the program began the query. */
  public CallSite here() {
    Properties properties = current.get();
    return new CallSite(
        properties.getProperty(CALL_SITE),
        queries.get(properties.getProperty(JobProperties.QUERY, "")));
  }

  public void queryBeginsHere(long id) {
    queries.put(Long.toString(id), here());
  }

  public void queryEnded(long id) {
    queries.remove(Long.toString(id));
  }
}
