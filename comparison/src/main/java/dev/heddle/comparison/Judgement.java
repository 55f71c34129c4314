package dev.heddle.comparison;

import java.util.List;

/** What a comparison found, and the lines that say why. */
record Judgement(Verdict verdict, List<String> lines) {
  /** The first line of the report, which spark-submit reads. */
  enum Verdict {
    SAME("same"),
    DIFFERENT("different"),
    NO_OUTPUT("no output");

    final String text;

    Verdict(String text) {
      this.text = text;
    }
  }
}
