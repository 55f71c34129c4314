package dev.heddle.bootstrap.settings;

import dev.heddle.types.bridge.ScalaRelease;

/** A Scala library that Heddle runs with, and the release of Spark that it then follows. */
public enum ScalaVersion {
  V2_12("2.12", "3.5.9"),
  V2_13("2.13", "4.3.0");

  private final String number;
  private final String sparkRelease;

  ScalaVersion(String number, String sparkRelease) {
    this.number = number;
    this.sparkRelease = sparkRelease;
  }

  /** The version on this JVM's class path. */
  public static ScalaVersion current() {
    return ScalaRelease.IS_2_12 ? V2_12 : V2_13;
  }

  /**
   * @throws IllegalArgumentException for any other text than a version's {@link #toString}
   */
  public static ScalaVersion parse(String text) {
    for (ScalaVersion version : values()) {
      if (version.number.equals(text.strip())) {
        return version;
      }
    }
    throw new IllegalArgumentException(text);
  }

  public ScalaVersion other() {
    return this == V2_12 ? V2_13 : V2_12;
  }

  /** The exit status by which a process reports that it chose this version: 12 or 13. */
  public int exitStatus() {
    return Integer.parseInt(number.substring("2.".length()));
  }

  public String sparkRelease() {
    return sparkRelease;
  }

  @Override
  public String toString() {
    return number;
  }
}
