package dev.heddle.dataflow.lineage;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the program called Spark's API. Cheap to take, since the stack is read only on demand. */
public final class CallSite {
  private static final List<String> PASSED_OVER =
      List.of(
          "dev.heddle.api.",
          "dev.heddle.dataflow.",
          "dev.heddle.fronts.",
          "dev.heddle.types.",
          "java.",
          "jdk.",
          "org.apache.spark.scheduler.LiveListenerBus",
          "org.sparkproject.",
          "scala.");

  /** Matched exactly, since programs put classes of their own in packages below Spark's. */
  private static final Set<String> API_PACKAGES =
      Set.of(
          "org.apache.spark",
          "org.apache.spark.api.java",
          "org.apache.spark.broadcast",
          "org.apache.spark.rdd",
          "org.apache.spark.util");

  private final Throwable stack = new Throwable();
  private final @Nullable CallSite enclosing;
  private @Nullable String text;

  public CallSite() {
    this(null, null);
  }

  /**
   * @param given the program's own description of the call site, if it has set one
   * @param enclosing the site to report if no frame of the program is on this thread's stack
   */
  public CallSite(@Nullable String given, @Nullable CallSite enclosing) {
    this.text = given;
    this.enclosing = enclosing;
  }

  /** The API method and its caller: "count at Main.java:20". */
  @Override
  public String toString() {
    String known = text;
    if (known == null) {
      known = read();
      text = known;
    }
    return known;
  }

  private String read() {
    String method = "job";
    for (StackTraceElement frame : stack.getStackTrace()) {
      String type = frame.getClassName();
      if (isApi(type)) {
        method =
            frame.getMethodName().equals("<init>")
                ? type.substring(type.lastIndexOf('.') + 1)
                : frame.getMethodName();
      } else if (!isPassedOver(type)) {
        return method + " at " + frame.getFileName() + ":" + frame.getLineNumber();
      }
    }
    return enclosing == null ? method : enclosing.toString();
  }

  private static boolean isApi(String type) {
    return type.startsWith("org.apache.spark.sql.")
        || API_PACKAGES.contains(type.substring(0, Math.max(0, type.lastIndexOf('.'))));
  }

  private static boolean isPassedOver(String type) {
    for (String prefix : PASSED_OVER) {
      if (type.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
