package dev.heddle.programs.pipelines;

/** A type of key or value that looks the same however often it is copied. */
interface KeyType extends ValueType {
  /** The variants of one number are equal. */
  Object of(long number, int variant);

  @Override
  default Object of(long number) {
    return of(number, 0);
  }

  /** Whether a program can tell equal keys apart. */
  boolean hasVariants();
}
