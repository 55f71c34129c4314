package dev.heddle.monitoring.state;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The status of a query, a job or a stage's attempt. */
public enum Status {
  RUNNING,
  SUCCEEDED,
  FAILED,

  /** Ended from outside, which is no failure. Adaptive execution cancels jobs routinely. */
  CANCELLED;

  /** The failure given to whatever was still running when the application ended. */
  static final String CUT_SHORT = "The application ended first";

  /** A query's failure may begin with the class and the condition of its exception. */
  private static final Pattern CANCELLATION =
      Pattern.compile(
          "(\\S+Exception: )?(\\[\\w+] )?Job (\\d+ )?cancelled|No job needs it|" + CUT_SHORT);

  /** {@code end} is 0 for something that is still running. */
  public static Status of(long end, @Nullable String failure) {
    if (failure == null) {
      return end == 0 ? RUNNING : SUCCEEDED;
    }
    return CANCELLATION.matcher(failure).lookingAt() ? CANCELLED : FAILED;
  }
}
