package dev.heddle.yarn.preflight;

import java.nio.file.Path;
import java.util.List;

/** What becomes of a job. */
public sealed interface Decision {
  /** All that stands in Heddle's way. */
  List<Obstacle> obstacles();

  /** A word for a report. */
  String engine();

  /** The reason, on one line. */
  String summary();

  /** Heddle runs the job, in spite of any doubts. */
  record OnHeddle(Verdict verdict) implements Decision {
    @Override
    public List<Obstacle> obstacles() {
      return verdict.obstacles();
    }

    @Override
    public String engine() {
      return "Heddle";
    }

    @Override
    public String summary() {
      List<Obstacle> obstacles = obstacles();
      if (!obstacles.isEmpty()) {
        String others =
            obstacles.size() == 1 ? "" : " That is 1 of %d doubts.".formatted(obstacles.size());
        return "It may fail. " + obstacles.get(0).text() + others;
      }
      return switch (verdict.arrangement().borrowing()) {
        case NOTHING -> "It uses nothing that Heddle lacks.";
        case THIRD_PARTY_JARS -> "It borrows the Spark home's third-party jars.";
        case LIBRARIES -> "It borrows the Spark home's libraries.";
      };
    }
  }

  /** The job goes to the spark-submit of a Spark home. */
  record OnSpark(Path home, String summary, List<Obstacle> obstacles) implements Decision {
    @Override
    public String engine() {
      return "Spark";
    }
  }

  /** Nothing runs. The summary has the remedy. */
  record Refused(String summary, List<Obstacle> obstacles) implements Decision {
    @Override
    public String engine() {
      return "none";
    }
  }
}
