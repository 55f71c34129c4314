package dev.heddle.examples.benchmark;

import java.util.List;
import java.util.Locale;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** The benchmark's programs. Each gives an answer that is the same on any engine. */
public enum Program {
  LOG_REPORT(FilePrograms::logReport),
  SORT_FILE(FilePrograms::sortFile),
  CLEAN_AND_COMPRESS(FilePrograms::cleanAndCompress),
  SMALL_FILES(FilePrograms::smallFiles),
  SEQUENCE_FILES(FilePrograms::sequenceFiles),
  SESSIONS(KeyedPrograms::sessions),
  SECONDARY_SORT(KeyedPrograms::secondarySort),
  LEDGER(KeyedPrograms::ledger),
  SKEWED_JOIN(KeyedPrograms::skewedJoin),
  SET_ALGEBRA(KeyedPrograms::setAlgebra),
  TOP_PER_KEY(KeyedPrograms::topPerKey),
  BEYOND_MEMORY(KeyedPrograms::beyondMemory, "--executor-memory", "512m"),
  COMPONENTS(IterativePrograms::components),
  REGRESSION(IterativePrograms::regression),
  BROADCAST_LOOKUP(IterativePrograms::broadcastLookup),
  CONCURRENT_JOBS(
      IterativePrograms::concurrentJobs, "--num-executors", "1", "--executor-cores", "2"),
  FEW_KILOBYTES(IterativePrograms::fewKilobytes);

  /** Begins the line of output that has the seconds and the answer. */
  static final String RESULT = "RESULT ";

  /** Stands in place of a program's name, to write the input files. */
  static final String PREPARE = "prepare";

  private interface Body {
    Object run(Data data) throws Exception;
  }

  @SuppressWarnings("ImmutableEnumChecker")
  private final Body body;

  final List<String> flags;

  Program(Body body, String... flags) {
    this.body = body;
    this.flags = List.of(flags);
  }

  /** Arguments: the program, the directory for its files, and the scale of its data. */
  public static void main(String[] arguments) throws Exception {
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setAppName(arguments[0]))) {
      Data data = new Data(context, arguments[1], Double.parseDouble(arguments[2]));
      data.clearOutput();
      // Start-up is measured apart, so the clock starts once an executor has run something.
      context.parallelize(List.of(1, 2, 3, 4), 4).count();
      long start = System.nanoTime();
      Object answer =
          arguments[0].equals(PREPARE) ? data.writeInputs() : valueOf(arguments[0]).body.run(data);
      System.out.printf(
          Locale.ROOT,
          "%s%.3f %08x%n",
          RESULT,
          (System.nanoTime() - start) / 1e9,
          answer.toString().hashCode());
    }
  }
}
