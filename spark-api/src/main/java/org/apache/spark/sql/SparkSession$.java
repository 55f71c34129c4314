package org.apache.spark.sql;

import scala.Option;

/** The companion of {@link SparkSession}. */
public final class SparkSession$ {
  public static final SparkSession$ MODULE$ = new SparkSession$();

  private SparkSession$() {}

  public SparkSession.Builder builder() {
    return SparkSession.builder();
  }

  public SparkSession active() {
    return SparkSession.active();
  }

  public Option<SparkSession> getActiveSession() {
    return SparkSession.getActiveSession();
  }

  public Option<SparkSession> getDefaultSession() {
    return SparkSession.getDefaultSession();
  }

  public void setActiveSession(SparkSession session) {
    SparkSession.setActiveSession(session);
  }

  public void clearActiveSession() {
    SparkSession.clearActiveSession();
  }

  public void setDefaultSession(SparkSession session) {
    SparkSession.setDefaultSession(session);
  }

  public void clearDefaultSession() {
    SparkSession.clearDefaultSession();
  }
}
