package dev.heddle.yarn.submit;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses what a mistyped flag or key was meant to be. */
final class Spelling {
  private static final int SHORT_WORD = 4;

  private Spelling() {}

  static Optional<String> closest(String typed, Collection<String> known) {
    // A short word is allowed only one edit, since two would turn "jars" into "tags".
    int mostEdits = typed.length() - typed.lastIndexOf('.') - 1 > SHORT_WORD ? 2 : 1;
    for (int edits = 0; edits <= mostEdits; edits++) {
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
