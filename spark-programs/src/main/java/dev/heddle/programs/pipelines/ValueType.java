package dev.heddle.programs.pipelines;

import java.io.Serializable;

/** A type whose values each stand for a number, so that any operator applies to any type. */
interface ValueType extends Serializable {
  int NUMBERS = 1_000_000;

  /** Takes a number from 0 to just under {@link #NUMBERS}. */
  Object of(long number);

  long number(Object value);
}
