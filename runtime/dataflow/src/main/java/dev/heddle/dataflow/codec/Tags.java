package dev.heddle.dataflow.codec;

/**
 * The first byte of each encoded value. The {@link ValueType}s define further tags. Checkpoints
 * hold tags, so none may change.
 */
final class Tags {
  static final byte NULL = 0;

  // Lone values get no reference number, since nothing else in the record refers to them.
  static final byte LONE_STRING = 1;
  static final byte LONE_LONG = 2;
  static final byte LONE_INTEGER = 3;
  static final byte LONE_DOUBLE = 4;
  static final byte LONE_PAIR = 5;

  // The commonest types, which the encoder and the decoder handle without a layout.
  static final byte STRING = 6;
  static final byte LONG = 52;
  static final byte INTEGER = 53;
  static final byte DOUBLE = 54;
  static final byte PAIR = 55;

  /** The number of an object earlier in the same record. */
  static final byte REFERENCE = 7;

  /** A class id, then what that class's layout writes. */
  static final byte OBJECT = 8;

  /** A length, and what Kryo wrote. */
  static final byte KRYO = 56;

  /** This and those after it are the tags of {@link ScalaLayouts}. */
  static final byte FIRST_OF_SCALA = 64;

  /** A string that is both halves of a pair, as when lines are sorted by themselves. */
  static final byte TWINS = -1;

  /** In a section of a {@link StreamLayout}: a length, and data that the class wrote itself. */
  static final byte BLOCK = -2;

  /** In a {@link StreamLayout}'s section: the class's {@link Fields} follow, a primitive first. */
  static final byte PRIMITIVE_FIELDS = -3;

  static final byte SECTION_END = -4;

  /** The value goes on in the next of its {@link Pages}. */
  static final byte NEXT_PAGE = -5;

  private Tags() {}

  /** Whether the tag is that of null, or of a lone string or number. */
  static boolean isScalar(byte tag) {
    return tag >= NULL && tag <= LONE_DOUBLE;
  }

  /** The one tag of a record that is two scalars, which follow without tags of their own. */
  static byte scalarPair(byte keyTag, byte valueTag) {
    return (byte) (Byte.MIN_VALUE | keyTag << 3 | valueTag);
  }

  static boolean isScalarPair(byte tag) {
    return tag <= scalarPair(LONE_DOUBLE, LONE_DOUBLE);
  }

  static byte keyOf(byte scalarPair) {
    return (byte) (scalarPair >> 3 & 7);
  }

  static byte valueOf(byte scalarPair) {
    return (byte) (scalarPair & 7);
  }
}
