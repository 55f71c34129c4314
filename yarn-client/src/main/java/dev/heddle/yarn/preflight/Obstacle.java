package dev.heddle.yarn.preflight;

import dev.heddle.driver.text.Terminal;

/**
 * A reason why Heddle may not run a job as Spark does.
 *
 * @param text whole sentences, on one line
 */
public record Obstacle(Kind kind, String text) {
  /** What would come of running the job on Heddle. */
  public enum Kind {
    /** The job may never meet the obstacle. */
    DOUBT,
    /** The job would be sure to fail. */
    FAILURE,
    /** The job would be refused, and the text gives the remedy. */
    REFUSAL
  }

  public Obstacle {
    text = Terminal.phrase(text, Integer.MAX_VALUE);
  }

  static Obstacle doubt(String format, Object... values) {
    return new Obstacle(Kind.DOUBT, format.formatted(values));
  }

  static Obstacle refusal(Exception reason) {
    return new Obstacle(Kind.REFUSAL, String.valueOf(reason.getMessage()));
  }
}
