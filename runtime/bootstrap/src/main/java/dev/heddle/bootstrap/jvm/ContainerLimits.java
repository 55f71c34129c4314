package dev.heddle.bootstrap.jvm;

/**
 * What a JVM may take of its host. Left alone, it starts threads for all of the host's cores, and
 * reserves more address space than YARN allows a small container. Sizes are in MiB.
 *
 * @param memory the whole container's
 */
public record ContainerLimits(long memory, long heap, int cores) {
  /** YARN's default for {@code yarn.nodemanager.vmem-pmem-ratio}. */
  private static final double VIRTUAL_TO_PHYSICAL = 2.1;

  /** The address space of the heap and the collector's tables, as a multiple of the heap. */
  private static final double HEAP_FACTOR = 1.05;

  /** What any JVM reserves: code cache, JDK files, class archive, metaspace, arenas, stacks. */
  private static final long EVERY_JVM = 900;

  /** Newer JVMs round the class space up to a multiple of this. */
  private static final long GRAIN = 16;

  /** The JVM's own rule, but at least two, to shorten the pauses for which all tasks wait. */
  int collectorThreads() {
    return Math.max(2, cores <= 8 ? cores : 8 + (cores - 8) * 5 / 8);
  }

  /** At least two, since each of the JVM's two compilers needs a thread. */
  int compilerThreads() {
    return (int) between(2, cores / 2 + 1, 12);
  }

  /**
   * The class space: a quarter of the spare address space, and at most the JVM's default. That is
   * enough, since a class takes under a kilobyte here and several of metaspace, so the memory
   * overhead runs out first.
   */
  long classSpace() {
    long spare =
        (long) (memory * VIRTUAL_TO_PHYSICAL - heap * HEAP_FACTOR)
            - TaskStacks.LEAST_MEBIBYTES * cores
            - EVERY_JVM;
    return between(64, spare / 4 / GRAIN * GRAIN, 1024);
  }

  private static long between(long least, long value, long most) {
    return Math.max(least, Math.min(value, most));
  }
}
