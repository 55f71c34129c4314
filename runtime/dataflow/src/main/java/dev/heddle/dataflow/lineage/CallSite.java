package dev.heddle.dataflow.lineage;

/** Where the program called Spark's API. Cheap to take, since the stack is read only on demand. */
public final class CallSite {
  private final Throwable stack = new Throwable();

  /** The API method and its caller: "count at Main.java:20". */
  @Override
  public String toString() {
    String method = "job";
    for (StackTraceElement frame : stack.getStackTrace()) {
      String type = frame.getClassName();
      if (type.startsWith("org.apache.spark.") && !type.startsWith("org.apache.spark.examples.")) {
        method = frame.getMethodName();
      } else if (!type.startsWith("dev.heddle.api.")
          && !type.startsWith("dev.heddle.dataflow.")
          && !type.startsWith("java.")) {
        return method + " at " + frame.getFileName() + ":" + frame.getLineNumber();
      }
    }
    return method;
  }
}
