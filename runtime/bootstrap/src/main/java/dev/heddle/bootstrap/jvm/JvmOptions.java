package dev.heddle.bootstrap.jvm;

import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The options of every JVM that Heddle starts. The user's come last, and so win. */
public final class JvmOptions {
  /**
   * For JVMs that run the application's code. The optimizing compiler takes CPU time from tasks, so
   * these options call it later. Nothing limits how well it compiles the program's classes.
   */
  private static final List<String> THROUGHPUT =
      List.of(
          "-XX:+UseTransparentHugePages",
          // Per-record code reaches these thresholds at once, and per-task code only late.
          "-XX:Tier4InvocationThreshold=50000",
          "-XX:Tier4MinInvocationThreshold=6000",
          "-XX:Tier4CompileThreshold=600000",
          // A short loop would otherwise be compiled twice: alone, and then with its method.
          "-XX:Tier4BackEdgeThreshold=800000",
          // Monitoring does little for each task, so it is left to the quick compiler.
          "-XX:CompileCommand=quiet",
          "-XX:CompileCommand=MaxNodeLimit,dev.heddle.driver.events.*::*,1",
          "-XX:CompileCommand=MaxNodeLimit,dev.heddle.monitoring.*::*,1");

  /**
   * Methods of the engine that are compiled only on their own. Each operator would otherwise be
   * compiled again inside every operator before it, with the table or the codec behind it.
   */
  private static final List<String> NEVER_INLINED =
      List.of(
          "iterator.*::accept",
          "aggregate.*::accept",
          "aggregate.*::settle",
          "aggregate.*::open",
          "aggregate.*::insert",
          "aggregate.*::equalsAt",
          "storage.SegmentWriter::write*",
          "storage.SegmentWriter::flush",
          "codec.*::write",
          "codec.*::read");

  /** With a quarter of the heap young, the rest still holds the whole memory budget. */
  private static final int OLD_TO_YOUNG = 3;

  // In MiB. Generations start small, as first touching a page is slow, above all in a VM.
  private static final long FIRST_YOUNG_A_CORE = 64;
  private static final long FIRST_OLD = 96;
  private static final long LARGEST_SERIAL_HEAP = 4096;

  /** MiB of slack: the JVM rounds each size, and warns if the old generation starts too large. */
  private static final long ROUNDING = 8;

  /** For JVMs that only talk to YARN. */
  private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1");

  private static final List<String> ALWAYS =
      List.of(
          // Sites keep flags from Java 8.
          "-XX:+IgnoreUnrecognizedVMOptions",
          // Standard output is the program's, and an unusable archive only costs time.
          "-Xlog:disable",
          "-Xlog:all=warning,cds*=off,pagesize=off:stderr",
          "-Dslf4j.provider=dev.heddle.bootstrap.logging.DeferringProvider",
          "-Dslf4j.internal.verbosity=WARN",
          "--sun-misc-unsafe-memory-access=allow",
          "-Dio.netty.tryReflectionSetAccessible=true",
          "--enable-native-access=ALL-UNNAMED",
          "--add-opens=java.security.jgss/sun.security.krb5=ALL-UNNAMED");

  private static final List<String> OPEN_PACKAGES =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.io",
          "java.net",
          "java.nio",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "jdk.internal.ref",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.util.calendar");

  /** A JVM that is given two collectors refuses to start. */
  private static final List<String> COLLECTORS =
      List.of(
          "+UseG1GC",
          "+UseParallelGC",
          "+UseSerialGC",
          "+UseZGC",
          "+UseShenandoahGC",
          "+UseEpsilonGC",
          "+AggressiveHeap");

  private static final List<String> GENERATION_SIZES =
      List.of("-Xms", "-Xmn", "NewSize=", "NewRatio=", "HeapFreeRatio=");
  private static final List<String> STACK_SIZES = List.of("-Xss", ":ThreadStackSize=");

  /** These name a file of options, which may exist only where the JVM starts. */
  private static final List<String> OPTION_FILES = List.of(" @", ":VMOptionsFile=", ":Flags=");

  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private final List<String> userOptions;
  private final Map<String, String> environment;

  /**
   * @param environment the new JVM's, which may carry further options
   */
  public JvmOptions(List<String> userOptions, Map<String, String> environment) {
    this.userOptions = userOptions;
    this.environment = environment;
  }

  public static List<String> ofDriver(Settings settings) {
    List<String> options = new ArrayList<>(settings.get(JvmSettings.DRIVER_DEFAULT_OPTIONS));
    options.addAll(settings.get(JvmSettings.DRIVER_OPTIONS));
    return options;
  }

  public static List<String> ofExecutor(Settings settings) {
    List<String> options = new ArrayList<>(settings.get(JvmSettings.EXECUTOR_DEFAULT_OPTIONS));
    options.addAll(settings.get(JvmSettings.EXECUTOR_OPTIONS));
    return options;
  }

  /** What Spark's launcher gives its JVMs beyond the options that all of Heddle's have. */
  private static List<String> forSparkLibraries(ScalaVersion scala) {
    List<String> options = new ArrayList<>();
    options.add("--add-opens=java.base/sun.security.action=ALL-UNNAMED");
    options.add("-Ddev.heddle.relocated.io.netty.tryReflectionSetAccessible=true");
    if (scala == ScalaVersion.V2_12) {
      options.add("-Djdk.reflect.useDirectMethodHandle=false");
    } else {
      Collections.addAll(
          options,
          // MLlib's linear algebra rounds differently without this module.
          "--add-modules=jdk.incubator.vector",
          "-Dio.netty.allocator.type=pooled",
          "-Dio.netty.handler.ssl.defaultEndpointVerificationAlgorithm=NONE",
          "-Dderby.connection.requireAuthentication=false");
    }
    return options;
  }

  /** For a driver or an executor. Sizes are in MiB. */
  public List<String> forWork(
      Arrangement arrangement, long initialHeap, long maximumHeap, int cores) {
    List<String> options = new ArrayList<>(THROUGHPUT);
    for (String methods : NEVER_INLINED) {
      options.add("-XX:CompileCommand=dontinline,dev.heddle.dataflow." + methods);
    }
    if (arrangement.hasSparkLibraries()) {
      options.addAll(forSparkLibraries(arrangement.scala()));
    }
    if (userMayHaveGivenAny(STACK_SIZES)) {
      options.add("-D" + TaskStacks.PROPERTY + "=true");
    }
    options.add("-Xms" + initialHeap + "m");
    options.add("-Xmx" + maximumHeap + "m");
    return complete(options, collector(initialHeap, maximumHeap, cores));
  }

  /**
   * The young generation starts small, and grows to a quarter of the heap if collecting proves
   * costly. With one core the old one starts small too, so that a task reuses the pages of those
   * before it.
   */
  private List<String> collector(long initialHeap, long maximumHeap, int cores) {
    String ratio = "-XX:NewRatio=" + OLD_TO_YOUNG;
    if (userGaveAny(GENERATION_SIZES)) {
      return List.of("-XX:+UseParallelGC", ratio);
    }
    long largestYoung = maximumHeap / (OLD_TO_YOUNG + 1);
    long firstYoung = Math.min(initialHeap / 12, FIRST_YOUNG_A_CORE * cores);
    long firstOld = Math.min(initialHeap - firstYoung, maximumHeap - largestYoung - ROUNDING);
    List<String> options = new ArrayList<>();
    if (cores == 1 && maximumHeap <= LARGEST_SERIAL_HEAP) {
      firstOld = Math.min(firstOld, FIRST_OLD);
      Collections.addAll(
          options,
          "-XX:+UseSerialGC",
          ratio,
          "-XX:MaxHeapFreeRatio=100",
          "-D" + HeapGrowth.PROPERTY + "=true");
      // Promote early, since what survives two collections is mostly a table, a page or a cache.
      options.add("-XX:MaxTenuringThreshold=1");
    } else {
      // The collector itself grows the young generation while it takes over a twentieth of the
      // time.
      Collections.addAll(options, "-XX:+UseParallelGC", "-XX:GCTimeRatio=19");
    }
    options.add("-Xms" + (firstYoung + firstOld) + "m");
    options.add("-XX:NewSize=" + firstYoung + "m");
    options.add("-XX:MaxNewSize=" + largestYoung + "m");
    return options;
  }

  /** For a JVM that runs none of the application's code. */
  public List<String> forErrand() {
    return complete(new ArrayList<>(QUICK_START), List.of("-XX:+UseSerialGC"));
  }

  /** Options that fit a JVM into its container. They go first, and skip what the user has sized. */
  public List<String> within(ContainerLimits limits) {
    List<String> options = new ArrayList<>();
    if (!userGaveAny(List.of("ActiveProcessorCount=", "GCThreads="))) {
      options.add("-XX:ParallelGCThreads=" + limits.collectorThreads());
    }
    if (!userGaveAny(List.of("ActiveProcessorCount=", "CICompilerCount"))) {
      options.add("-XX:CICompilerCount=" + limits.compilerThreads());
    }
    if (!userGaveAny(List.of("CompressedClassSpaceSize="))) {
      options.add("-XX:CompressedClassSpaceSize=" + limits.classSpace() + "m");
    }
    return options;
  }

  private List<String> complete(List<String> options, List<String> collector) {
    if (!userMayHaveGivenAny(COLLECTORS)) {
      options.addAll(collector);
    }

    options.addAll(ALWAYS);
    for (String name : OPEN_PACKAGES) {
      options.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
    }
    options.addAll(userOptions);
    return options;
  }

  private boolean userMayHaveGivenAny(List<String> fragments) {
    return userGaveAny(fragments) || userGaveAny(OPTION_FILES);
  }

  private boolean userGaveAny(List<String> fragments) {
    StringBuilder given = new StringBuilder(" ").append(String.join(" ", userOptions));
    for (String variable : OPTION_VARIABLES) {
      given.append(' ').append(environment.getOrDefault(variable, ""));
    }
    for (String fragment : fragments) {
      if (given.indexOf(fragment) >= 0) {
        return true;
      }
    }
    return false;
  }
}
