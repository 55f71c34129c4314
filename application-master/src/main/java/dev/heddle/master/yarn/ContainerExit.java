package dev.heddle.master.yarn;

import dev.heddle.executor.task.GarbageWatch;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says why a container ended, and what to change, from YARN's long diagnostics. */
public final class ContainerExit {
  private static final int OUT_OF_HEAP = 52;
  private static final int STDERR_LINES = 12;
  private static final String STDERR = "bytes of stderr :";
  private static final Pattern MEMORY =
      Pattern.compile(
          "beyond (?:the ')?(physical|virtual)'? memory limits?\\. Current usage: (.+?) of (.+?) physical memory used; (.+?) of (.+?) virtual memory used",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern NO_JAVA =
      Pattern.compile(
          "UnsupportedClassVersionError: dev/heddle|java: (No such file|command not found)");

  private ContainerExit() {}

  /** Says how an executor's container ended, in words that follow the container's name. */
  static String ofExecutor(int status, String diagnostics) {
    if (status == GarbageWatch.EXIT_STATUS) {
      return GarbageWatch.explanation("executor");
    }
    String gist = memory(diagnostics, "executor").orElseGet(() -> stderr(diagnostics));
    String remedy = "";
    if (status == OUT_OF_HEAP || gist.contains(OutOfMemoryError.class.getName())) {
      remedy = "\nIts heap is too small: raise spark.executor.memory, or use more partitions.";
    } else if (gist.contains("No driver at")) {
      remedy =
          "\nSet spark.driver.host to an address that the nodes can reach, or use --deploy-mode cluster.";
    }
    return "ended with status " + status + ". " + gist + remedy + java(diagnostics);
  }

  /** The diagnostics of an application whose driver's container was lost, made short. */
  public static String ofDriver(String diagnostics) {
    return memory(diagnostics, "driver")
        .map(gist -> "The driver's container is gone. " + gist)
        .orElse(diagnostics.strip() + java(diagnostics));
  }

  private static String java(String diagnostics) {
    return NO_JAVA.matcher(diagnostics).find()
        ? "\nThe node lacks Java 17. Name one in both spark.executorEnv.JAVA_HOME and spark.yarn.appMasterEnv.JAVA_HOME; --archives can ship it."
        : "";
  }

  private static Optional<String> memory(String diagnostics, String role) {
    Matcher usage = MEMORY.matcher(diagnostics);
    if (!usage.find()) {
      return Optional.empty();
    }
    boolean physical = usage.group(1).equalsIgnoreCase("physical");
    return Optional.of(
        "YARN killed it for exceeding its %s memory limit: it used %s of %s. Raise spark.%s.memoryOverhead%s."
            .formatted(
                physical ? "physical" : "virtual",
                usage.group(physical ? 2 : 4),
                usage.group(physical ? 3 : 5),
                role,
                physical ? "" : ", or have yarn.nodemanager.vmem-pmem-ratio raised"));
  }

  private static String stderr(String diagnostics) {
    int tail = diagnostics.lastIndexOf(STDERR);
    if (tail < 0) {
      return diagnostics.strip();
    }
    List<String> lines =
        diagnostics
            .substring(tail + STDERR.length())
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("\tat "))
            .toList();
    return lines.isEmpty()
        ? "Its stderr is empty."
        : "The end of its stderr:\n"
            + String.join(
                "\n", lines.subList(Math.max(0, lines.size() - STDERR_LINES), lines.size()));
  }
}
