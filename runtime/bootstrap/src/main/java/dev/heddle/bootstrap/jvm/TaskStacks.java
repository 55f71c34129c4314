package dev.heddle.bootstrap.jvm;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** The size of a task thread's stack. Only what is used takes memory. */
public final class TaskStacks {
  /** Set if the user may have sized the stacks. Asking the JVM takes some 50 ms. */
  static final String PROPERTY = "heddle.stacks.sized";

  /** Holds a lineage of 100,000 operators. */
  static final long LEAST_MEBIBYTES = 32;

  private TaskStacks() {}

  /** Follows {@code -Xss} where that is larger. */
  public static long bytes() {
    return Math.max(LEAST_MEBIBYTES << 20, Boolean.getBoolean(PROPERTY) ? ofOtherThreads() : 0);
  }

  private static long ofOtherThreads() {
    HotSpotDiagnosticMXBean jvm =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    return Long.parseLong(jvm.getVMOption("ThreadStackSize").getValue()) << 10;
  }
}
