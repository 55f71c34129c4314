package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Appends records to its bytes. Shared references and cycles are kept within a record, never
 * between records, so the bytes of records can be reordered freely. Not thread-safe.
 */
public final class Encoder extends ByteSink {
  private static final int NEVER = Integer.MAX_VALUE;

  private final Codec codec;
  private final @Nullable KnownClass[] recentClasses = new KnownClass[128];
  private final Set<KnownClass> usedClasses = new LinkedHashSet<>();

  /**
   * Whether strings, numbers and pairs take the fast path. False if the program has its own
   * serializer for one of them, or has turned reference tracking off.
   */
  private final boolean inlines;

  private final boolean keepsReferences;
  private @Nullable SectionOutput sections;
  private @Nullable IdentityHashMap<Object, @Nullable Object> replacements;
  private @Nullable Pages pages;
  private Constants.@Nullable Writer constants;
  private int fullPage = NEVER;

  boolean refusesProgramsMethods;
  final Identities identities = new Identities();

  /** The Kryo that is in the middle of writing an object, if any. */
  @Nullable KryoBridge kryo;

  Encoder(Codec codec, int capacity) {
    super(capacity);
    this.codec = codec;
    KryoRules rules = codec.kryo();
    this.keepsReferences = rules == null || rules.keepsReferences();
    this.inlines = keepsReferences && (rules == null || rules.leavesCommonTypes());
  }

  public void writeRecord(@Nullable Object record) {
    int start = begin();
    try {
      write(record);
    } catch (Exception e) {
      throw failed(e, record, start);
    }
  }

  /** Writes a record that is read back as a tuple of the key and the value. */
  public void writePair(@Nullable Object key, @Nullable Object value) {
    byte keyTag = loneTag(key);
    byte valueTag = loneTag(value);
    if (inlines && Tags.isScalar(keyTag) && Tags.isScalar(valueTag)) {
      // Tests equality, not identity, so the bytes do not depend on how a table kept the two.
      if (key instanceof String text && text.equals(value)) {
        writeByte(Tags.TWINS);
        writeString(text);
      } else {
        writeByte(Tags.scalarPair(keyTag, valueTag));
        writeScalar(key);
        writeScalar(value);
      }
      return;
    }
    int start = begin();
    try {
      writeByte(Tags.LONE_PAIR);
      write(key);
      if (codec.kryo() != null) {
        // Kryo writes a key and its value apart, so each gets its own copy of what they share.
        identities.hideAll();
        replacements = null;
      }
      write(value);
    } catch (Exception e) {
      throw failed(e, new Tuple2<>(key, value), start);
    }
  }

  /** The classes that another JVM must {@link Codec#learnClasses learn} to read these bytes. */
  public Set<KnownClass> usedClasses() {
    return usedClasses;
  }

  private int begin() {
    identities.clear();
    replacements = null;
    return size;
  }

  private RuntimeException failed(Exception failure, @Nullable Object record, int start) {
    size = start;
    throw Unchecked.rethrow(
        failure instanceof NotSerializableException offender
            ? OffenderPath.explain(offender, record)
            : failure);
  }

  /** The tag of a scalar, or {@link Tags#OBJECT} for any other value. */
  private static byte loneTag(@Nullable Object value) {
    if (value instanceof String) {
      return Tags.LONE_STRING;
    }
    if (value instanceof Long) {
      return Tags.LONE_LONG;
    }
    if (value instanceof Integer) {
      return Tags.LONE_INTEGER;
    }
    if (value instanceof Double) {
      return Tags.LONE_DOUBLE;
    }
    return value == null ? Tags.NULL : Tags.OBJECT;
  }

  private void writeScalar(@Nullable Object value) {
    if (value instanceof String text) {
      writeString(text);
    } else if (value instanceof Long number) {
      writeSigned(number);
    } else if (value instanceof Integer number) {
      writeSigned(number);
    } else if (value instanceof Double number) {
      writeLong(Double.doubleToRawLongBits(number));
    }
  }

  void write(@Nullable Object value) {
    breakFullPage();
    if (value == null || !inlines) {
      writeObject(value, true);
    } else if (value instanceof String text) {
      if (opens(text, Tags.STRING)) {
        writeString(text);
      }
    } else if (value instanceof Long number) {
      writeWhole(value, number, Tags.LONE_LONG, Tags.LONG);
    } else if (value instanceof Integer number) {
      writeWhole(value, number, Tags.LONE_INTEGER, Tags.INTEGER);
    } else if (value instanceof Double number) {
      if (opens(value, Tags.DOUBLE)) {
        writeLong(Double.doubleToRawLongBits(number));
      }
    } else if (value.getClass() != Tuple2.class) {
      writeObject(value, true);
    } else if (opens(value, Tags.PAIR)) {
      write(((Tuple2<?, ?>) value)._1());
      write(((Tuple2<?, ?>) value)._2());
    }
  }

  /** The JVM has one box for each small number, so those need no reference. */
  private void writeWhole(Object box, long number, byte loneTag, byte tag) {
    if (number == (byte) number) {
      writeByte(loneTag);
      writeSigned(number);
    } else if (opens(box, tag)) {
      writeSigned(number);
    }
  }

  /** Writes a new object's tag and gives true, or a reference to a known one and gives false. */
  private boolean opens(Object value, byte tag) {
    if (writeReference(value)) {
      return false;
    }
    identities.add(value);
    writeByte(tag);
    return true;
  }

  private boolean writeReference(Object value) {
    int number = identities.find(value);
    if (number != Identities.ABSENT) {
      writeByte(Tags.REFERENCE);
      writeUnsigned(number);
    }
    return number != Identities.ABSENT;
  }

  void writeUnshared(@Nullable Object value) {
    breakFullPage();
    writeObject(value, false);
  }

  private void writeObject(@Nullable Object value, boolean shared) {
    if (value == null) {
      writeByte(Tags.NULL);
    } else if (!shared || !writeReference(value)) {
      KnownClass known = describe(value.getClass());
      if (known.writeReplace() == null) {
        writeAs(known, value, shared);
        return;
      }
      Object replacement = replacementOf(value, known);
      if (replacement == null) {
        writeByte(Tags.NULL);
      } else if (!shared || !writeReference(replacement)) {
        writeAs(describeReplacement(replacement), replacement, shared);
      }
    }
  }

  /**
   * As on a JDK stream, {@code writeReplace} runs once for an object, and again on each replacement
   * whose class differs from the one it replaces.
   */
  private @Nullable Object replacementOf(Object value, KnownClass described) {
    if (replacements == null) {
      replacements = new IdentityHashMap<>(4);
    } else if (replacements.containsKey(value)) {
      return replacements.get(value);
    }
    Object current = value;
    for (Hook hook = described.writeReplace(); hook != null && current != null; ) {
      Class<?> before = current.getClass();
      current = hook.call(current);
      hook =
          current == null || current.getClass() == before
              ? null
              : describeReplacement(current).writeReplace();
    }
    replacements.put(value, current);
    return current;
  }

  /** A replacement goes by the JDK's rules, since Kryo would not call its {@code readResolve}. */
  private KnownClass describeReplacement(Object replacement) {
    Class<?> type = replacement.getClass();
    return codec.kryo() != null
            && replacement instanceof Serializable
            && ValueType.ofClass(type) == null
        ? used(codec.describeGenerally(type))
        : describe(type);
  }

  private void writeAs(KnownClass described, Object value, boolean shared) {
    KnownClass known =
        described.layout() instanceof CollectionLayout direct && !direct.takes(value)
            ? used(codec.describeGenerally(described.type()))
            : described;
    if (known.layout().takesNumber()) {
      identities.add(shared && keepsReferences ? value : null);
    }
    writeByte(known.tag());
    if (known.tag() == Tags.OBJECT) {
      writeLong(known.id());
    }
    known.layout().write(value, this);
  }

  /** Writes a value that never changes and that many records hold, as an id if it can. */
  void writeConstant(@Nullable Object value) {
    constants = constants == null ? codec.constants().newWriter() : constants;
    KnownClass known = value == null ? null : constants.find(value);
    if (value == null || known == null) {
      write(value);
    } else {
      breakFullPage();
      writeAs(used(known), value, true);
    }
  }

  /** Gives the bytes of a part of the current record, for Kryo to put among its own. */
  byte[] writeAside(Object value) {
    int start = size;
    int outerFullPage = fullPage;
    fullPage = NEVER;
    try {
      write(value);
      return Arrays.copyOfRange(bytes, start, size);
    } finally {
      size = start;
      fullPage = outerFullPage;
    }
  }

  KnownClass describe(Class<?> type) {
    int slot = type.hashCode() & (recentClasses.length - 1);
    KnownClass known = recentClasses[slot];
    if (known == null || known.type() != type) {
      known = codec.describe(type);
      recentClasses[slot] = known;
      used(known);
    }
    return known;
  }

  private KnownClass used(KnownClass known) {
    if ((known.tag() == Tags.OBJECT || known.tag() == Tags.KRYO) && !known.type().isHidden()) {
      usedClasses.add(known);
    }
    return known;
  }

  SectionOutput sections() {
    try {
      sections = sections == null ? new SectionOutput(this) : sections;
      return sections;
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** From now on, the bytes move to {@code target} whenever they exceed {@code pageBytes}. */
  void pageInto(Pages target, int pageBytes) {
    pages = target;
    fullPage = pageBytes;
  }

  boolean isPageFull() {
    return size > fullPage;
  }

  /**
   * Ends the page if it is full. Call it only where the decoder will read a tag or call {@link
   * Decoder#turnFinishedPage}.
   */
  void breakFullPage() {
    if (size > fullPage) {
      Objects.requireNonNull(pages).take(this);
    }
  }
}
