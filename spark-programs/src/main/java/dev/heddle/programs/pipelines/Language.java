package dev.heddle.programs.pipelines;

import java.util.function.Function;

/**
 * The types and operators from which the pipelines of one language are drawn.
 *
 * @param families the steps, of which the first family brings equal keys together
 */
record Language(Function<Draws, KeyType> kinds, Step[]... families) {
  static final Language JAVA =
      new Language(
          Kind::draw,
          GroupingStep.values(),
          GroupingStep.values(),
          PlacingStep.values(),
          RowStep.values());
}
