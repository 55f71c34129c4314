package dev.heddle.yarn.submit;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses what a mistyped flag or key was meant to be. */
final class Spelling {
  private static final int MOST_EDITS = 2;

  private Spelling() {}

  static Optional<String> closest(String typed, Collection<String> known) {
    for (int edits = 0; edits <= MOST_EDITS; edits++) {
      LevenshteinDistance within = new LevenshteinDistance(edits);
      for (String candidate : known) {
        if (within.apply(typed.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT)) >= 0) {
          return Optional.of(candidate);
        }
      }
    }
    return Optional.empty();
  }
}
