package dev.heddle.dataflow.lineage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the program called Spark's API. Cheap to take, since the stack is read only on demand. */
public final class CallSite {
  private static final List<String> PASSED_OVER =
      List.of("dev.heddle.api.", "dev.heddle.dataflow.", "dev.heddle.types.", "java.", "scala.");

  private final Throwable stack = new Throwable();
  private final @Nullable String given;

  public CallSite() {
    this(null);
  }

  /** Takes the program's own words for the place, if it has any. */
  public CallSite(@Nullable String given) {
    this.given = given;
  }

  /** The API method and its caller: "count at Main.java:20". */
  @Override
  public String toString() {
    if (given != null) {
      return given;
    }
    String method = "job";
    for (StackTraceElement frame : stack.getStackTrace()) {
      String type = frame.getClassName();
      if (type.startsWith("org.apache.spark.") && !type.startsWith("org.apache.spark.examples.")) {
        method =
            frame.getMethodName().equals("<init>")
                ? type.substring(type.lastIndexOf('.') + 1)
                : frame.getMethodName();
      } else if (!isPassedOver(type)) {
        return method + " at " + frame.getFileName() + ":" + frame.getLineNumber();
      }
    }
    return method;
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
