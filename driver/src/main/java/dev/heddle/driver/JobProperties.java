package dev.heddle.driver;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The local properties of a job that the driver reads. */
public final class JobProperties {
  public static final String GROUP = "spark.jobGroup.id";

  /** Separated by commas. */
  public static final String TAGS = "spark.job.tags";

  public static final String DESCRIPTION = "spark.job.description";
  public static final String POOL = "spark.scheduler.pool";
  public static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";

  /** The id of the SQL query that a job is part of. */
  public static final String QUERY = "spark.sql.execution.id";

  private JobProperties() {}

  /** Null unless the job is part of a query. */
  public static @Nullable Long query(Map<String, String> properties) {
    String id = properties.get(QUERY);
    try {
      return id == null ? null : Long.valueOf(id);
    } catch (NumberFormatException programsOwn) {
      return null;
    }
  }

  /** The job's tags, as a new sorted set. */
  public static Set<String> tags(Map<String, String> properties) {
    String tags = properties.get(TAGS);
    return new TreeSet<>(tags == null ? List.of() : List.of(tags.split(",")));
  }
}
