package dev.heddle.api.context;

import dev.heddle.dataflow.lineage.CallSite;
import dev.heddle.driver.JobProperties;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The properties of a thread's jobs. A new thread starts with a copy of its creator's. */
public final class LocalProperties {
  public static final String CALL_SITE = "callSite.short";

  private final ThreadLocal<Map<String, String>> current =
      new InheritableThreadLocal<>() {
        @Override
        protected Map<String, String> initialValue() {
          return Map.of();
        }
      };

  /** Immutable. */
  public Map<String, String> all() {
    return current.get();
  }

  /** Null removes the property. */
  public void set(String key, @Nullable String value) {
    Map<String, String> changed = new HashMap<>(all());
    changed.compute(key, (same, old) -> value);
    current.set(Map.copyOf(changed));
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

  /** As set, or else the API method that is running and its caller: "count at Main.java:20". */
  public String callSite() {
    String given = all().get(CALL_SITE);
    return given != null ? given : new CallSite().toString();
  }
}
