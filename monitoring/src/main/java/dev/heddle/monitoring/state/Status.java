package dev.heddle.monitoring.state;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one word for a query, a job or a stage's attempt. */
public enum Status {
  RUNNING,
  SUCCEEDED,
  FAILED,

  /** Ended from outside, which is no failure. Adaptive execution does so as a matter of course. */
  CANCELLED;

  /** Why whatever was running at the application's end has ended. */
  static final String CUT_SHORT = "The application ended first";

  /** A query's failure may begin with the class and the condition of its exception. */
  private static final Pattern CANCELLATION =
      Pattern.compile(
          "(\\S+Exception: )?(\\[\\w+] )?Job (\\d+ )?cancelled|No job needs it|" + CUT_SHORT);

  /** The end is 0 while it runs. */
  public static Status of(long end, @Nullable String failure) {
    if (failure == null) {
      return end == 0 ? RUNNING : SUCCEEDED;
    }
    return CANCELLATION.matcher(failure).lookingAt() ? CANCELLED : FAILED;
  }
}
