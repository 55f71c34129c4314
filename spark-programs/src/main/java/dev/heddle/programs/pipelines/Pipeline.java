package dev.heddle.programs.pipelines;

import dev.heddle.programs.Report;
import java.util.StringJoiner;
import org.apache.spark.api.java.JavaSparkContext;

/** One random chain of operators, and a log of what was drawn and seen on the way. */
final class Pipeline {
  final JavaSparkContext context;
  final Draws draws;
  private final StringJoiner log = new StringJoiner(" ");
  private boolean located;

  Pipeline(JavaSparkContext context, Language language, int seed) {
    this.context = context;
    this.draws = new Draws(context, language, seed);
  }

  Rows build() {
    Rows rows = draws.input();
    noted(rows.key() + "/" + rows.value() + "/" + draws.keys);
    int length = 1 + draws.random.nextInt(draws.large ? 2 : 4);
    for (int index = 0; index < length; index++) {
      rows = noted(draws.step(index)).apply(rows, this);
    }
    return rows;
  }

  /** Evaluates the rows, and gives all of them and of the log that must be as on Spark. */
  String describe(Rows rows) {
    return "%s count=%d %s%s"
        .formatted(
            log,
            rows.pairs().count(),
            Report.partitioner(rows.pairs()),
            Digest.ofPartitions(rows.settled().pairs()));
  }

  <T> T noted(T fact) {
    log.add(fact.toString());
    return fact;
  }

  /** Notes the result of a job. */
  <T> T ran(T result) {
    located = true;
    return noted(result);
  }

  /** Whether Spark may know where partitions are, and would then coalesce them by place. */
  boolean isLocated() {
    return located;
  }

  @Override
  public String toString() {
    return log.toString();
  }
}
