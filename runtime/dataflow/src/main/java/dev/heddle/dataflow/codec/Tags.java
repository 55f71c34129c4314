package dev.heddle.dataflow.codec;

/** The first byte of each encoded value. Checkpoints hold these, so none may change. */
final class Tags {
  static final byte NULL = 0;
  static final byte STRING = 1;
  static final byte LONG = 2;
  static final byte INTEGER = 3;
  static final byte DOUBLE = 4;
  static final byte PAIR = 5;

  /** A string to which the rest of the record may refer. */
  static final byte SHARED_STRING = 6;

  /** The number of an object earlier in the same record. */
  static final byte REFERENCE = 7;

  /** A class id, then what that class's layout writes. */
  static final byte OBJECT = 8;

  /** A whole record as a JDK object stream, which knows its own end. */
  static final byte JDK_STREAM = 9;

  /** A string that is both halves of a pair, as when lines are sorted by themselves. */
  static final byte TWINS = -1;

  /** In a section of a {@link StreamLayout}: a length, and data that the class wrote itself. */
  static final byte BLOCK = -2;

  /** In such a section: the class's {@link Fields} follow, and begin with a primitive. */
  static final byte PRIMITIVE_FIELDS = -3;

  static final byte SECTION_END = -4;

  /** This and the following tags number the {@link DirectLayouts}. */
  static final byte FIRST_DIRECT = 10;

  private Tags() {}
}
