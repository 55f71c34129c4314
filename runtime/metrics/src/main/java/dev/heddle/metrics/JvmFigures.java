package dev.heddle.metrics;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.apache.spark.metrics.source.Source;

/** What Spark reports of every JVM, driver or executor. */
final class JvmFigures {
  private static final Set<String> MINOR =
      Set.of("Copy", "PS Scavenge", "ParNew", "G1 Young Generation");
  private static final Set<String> MAJOR =
      Set.of("MarkSweepCompact", "PS MarkSweep", "G1 Old Generation");

  private JvmFigures() {}

  static List<Source> sources() {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    NamedFigures figures =
        new NamedFigures("ExecutorMetrics")
            .gauge("JVMHeapMemory", () -> memory.getHeapMemoryUsage().getUsed())
            .gauge("JVMOffHeapMemory", () -> memory.getNonHeapMemoryUsage().getUsed())
            .gauge("DirectPoolMemory", () -> buffers("direct"))
            .gauge("MappedPoolMemory", () -> buffers("mapped"))
            .gauge(
                "MinorGCCount",
                () -> collectors(MINOR::contains, GarbageCollectorMXBean::getCollectionCount))
            .gauge(
                "MinorGCTime",
                () -> collectors(MINOR::contains, GarbageCollectorMXBean::getCollectionTime))
            .gauge(
                "MajorGCCount",
                () -> collectors(MAJOR::contains, GarbageCollectorMXBean::getCollectionCount))
            .gauge(
                "MajorGCTime",
                () -> collectors(MAJOR::contains, GarbageCollectorMXBean::getCollectionTime))
            .gauge(
                "TotalGCTime",
                () -> collectors(name -> true, GarbageCollectorMXBean::getCollectionTime));
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return List.of(
        figures, new NamedFigures("JVMCPU").gauge("jvmCpuTime", system::getProcessCpuTime));
  }

  private static long buffers(String name) {
    return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
        .filter(pool -> pool.getName().equals(name))
        .mapToLong(BufferPoolMXBean::getMemoryUsed)
        .sum();
  }

  private static long collectors(
      Predicate<String> names, ToLongFunction<GarbageCollectorMXBean> figure) {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .filter(collector -> names.test(collector.getName()))
        .mapToLong(figure)
        .sum();
  }
}
