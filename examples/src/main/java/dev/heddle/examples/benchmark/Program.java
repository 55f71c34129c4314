package dev.heddle.examples.benchmark;

import java.io.IOException;
import java.util.List;

/** The benchmark's programs in Java. */
public enum Program implements Job {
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

  @SuppressWarnings("ImmutableEnumChecker")
  private final Job body;

  final List<String> flags;

  Program(Job body, String... flags) {
    this.body = body;
    this.flags = List.of(flags);
  }

  public static void main(String[] arguments) throws Exception {
    Timing.run(arguments, Program::valueOf);
  }

  @Override
  public void prepare(Data data) throws IOException {
    data.writeLogAndNotes();
  }

  @Override
  public Object run(Data data) throws Exception {
    return body.run(data);
  }
}
