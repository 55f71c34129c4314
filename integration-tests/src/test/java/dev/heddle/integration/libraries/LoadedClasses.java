package dev.heddle.integration.libraries;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The classes that an application's JVMs take from Spark's jars, as the JVMs log them. */
record LoadedClasses(Path directory) {
  /** Tests run without class-data archives, and so the log names each class's jar. */
  private static final Pattern BORROWED =
      Pattern.compile("org\\.apache\\.spark\\.([\\w.]+)\\S* source: .*/spark-[^/]*\\.jar");

  /** Where Spark keeps its schedulers, executor, RPC, shuffle and block store. */
  private static final Pattern ENGINE =
      Pattern.compile(
          "(scheduler|executor|rpc|shuffle|network|storage|broadcast|deploy)\\..*"
              + "|Spark(Context|Env).*|MapOutputTracker.*|Executor.*|Heartbeat.*|ContextCleaner.*");

  /** The classes in those places that run no job, store no block and open no connection. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          String.join(
              "|",
              // Helpers
              "deploy.SparkHadoopUtil",
              "network.util.(ByteUnit|JavaUtils)",
              "storage.StorageUtils",
              // SQL's operators write their spills with these.
              "storage.(DiskBlockObjectWriter|FileSegment|TimeTrackingOutputStream)",
              // Data, exceptions and interfaces
              "\\w+.\\w+Exception",
              "network.(buffer.ManagedBuffer|util.AbstractFileRegion)",
              "scheduler.(SparkListener\\w+|\\w*(Map|Output)Status|TaskLocation)",
              "scheduler.(Accumulable|CancelledJob)Info",
              "shuffle.(api|checksum).\\w+",
              "storage.(\\w+Id|StorageLevelMapper)",
              // The defaults of Spark's settings name these.
              "network.shuffledb.DBBackend",
              "scheduler.EventLoggingListener",
              "shuffle.sort.io.LocalDiskShuffleDataIO",
              "storage.\\w*(ReplicationPolicy|TopologyMapper)",
              // A field of Spark's memory manager has this type.
              "storage.memory.MemoryStore"));

  Submit logging(Submit submit) throws IOException {
    String option = "-Xlog:class+load:file=" + Files.createDirectories(directory) + "/%p.log:none";
    return submit
        .conf("spark.driver.extraJavaOptions", option)
        .conf("spark.executor.extraJavaOptions", option);
  }

  void assertNoneOfSparksEngine() throws IOException {
    List<Path> logs;
    try (Stream<Path> files = Files.list(directory)) {
      logs = files.toList();
    }
    Set<String> borrowed = new TreeSet<>();
    int queryingJvms = 0;
    for (Path log : logs) {
      Set<String> names = fromSparksJars(log);
      queryingJvms += names.contains("sql.catalyst.expressions.UnsafeRow") ? 1 : 0;
      borrowed.addAll(names);
    }
    assertThat(queryingJvms).as("the driver and two executors").isGreaterThanOrEqualTo(3);
    assertThat(borrowed)
        .filteredOn(ENGINE.asMatchPredicate().and(HARMLESS.asMatchPredicate().negate()))
        .isEmpty();
  }

  /** Gives top-level names, without Spark's package. */
  private static Set<String> fromSparksJars(Path log) throws IOException {
    try (Stream<String> lines = Files.lines(log)) {
      return lines
          .map(BORROWED::matcher)
          .filter(Matcher::matches)
          .map(line -> line.group(1))
          .collect(toSet());
    }
  }
}
