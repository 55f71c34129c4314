package dev.heddle.master.driver;

/** The local properties of a job that the driver acts on. */
public final class JobProperties {
  public static final String GROUP = "spark.jobGroup.id";

  /** Separated by commas. */
  public static final String TAGS = "spark.job.tags";

  public static final String POOL = "spark.scheduler.pool";
  public static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";

  private JobProperties() {}
}
