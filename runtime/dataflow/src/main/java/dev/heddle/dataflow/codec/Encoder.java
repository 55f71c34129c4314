package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.io.OutputStream;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Appends records to its bytes. Shared references and cycles are kept within a record, never
 * between records, so the bytes of records can be reordered freely. Not thread-safe.
 */
public final class Encoder extends ByteSink {
  private static final int SHARED_STRING_LENGTH = 256;
  private static final int SMALL_RECORD = 1 << 15;
  private static final int RECENT_STRINGS = 1 << 13;
  private static final int SCANNED_OBJECTS = 12;

  private final Codec codec;
  private final @Nullable KnownClass[] recentClasses = new KnownClass[32];
  private final Set<Class<?>> usedClasses = new LinkedHashSet<>();

  // Most records hold a few objects, for which a scan beats an identity hash.
  private final Object[] firstObjects = new Object[SCANNED_OBJECTS + 1];
  private @Nullable IdentityHashMap<Object, Integer> laterObjects;
  private @Nullable SectionOutput sections;
  private int objectCount;
  private boolean needsJdkStream;

  // In a large record, such as a collected partition, a repeated string is written once.
  private long smallUntil;
  private @Nullable RecentString @Nullable [] recentStrings;

  private record RecentString(String text, int number) {}

  Encoder(Codec codec, int capacity) {
    super(capacity);
    this.codec = codec;
  }

  public void writeRecord(@Nullable Object record) {
    int start = begin();
    write(record);
    if (needsJdkStream) {
      rewriteWithJdk(start, record);
    }
  }

  /** Writes a record that is read as a tuple of these. */
  public void writePair(@Nullable Object key, @Nullable Object value) {
    int start = begin();
    // Equal and not only identical, since a checksum of these bytes must not depend on sharing.
    if (key instanceof String text && text.equals(value)) {
      writeByte(Tags.TWINS);
      writeString(text);
      return;
    }
    writeByte(Tags.PAIR);
    write(key);
    write(value);
    if (needsJdkStream) {
      rewriteWithJdk(start, new Tuple2<>(key, value));
    }
  }

  /** The classes that another JVM must {@link Codec#learnClasses learn} to read these bytes. */
  public Set<Class<?>> usedClasses() {
    return usedClasses;
  }

  private int begin() {
    objectCount = 0;
    laterObjects = null;
    needsJdkStream = false;
    recentStrings = null;
    smallUntil = (long) size + SMALL_RECORD;
    return size;
  }

  private void rewriteWithJdk(int start, @Nullable Object record) {
    size = start;
    writeByte(Tags.JDK_STREAM);
    JdkStreams.write(
        record,
        this,
        new OutputStream() {
          @Override
          public void write(int value) {
            writeByte(value);
          }

          @Override
          public void write(byte[] source, int offset, int length) {
            writeBytes(source, offset, length);
          }
        });
  }

  void write(@Nullable Object value) {
    if (value instanceof String text && text.length() < SHARED_STRING_LENGTH && size < smallUntil) {
      writeByte(Tags.STRING);
      writeString(text);
    } else if (value instanceof Long number) {
      writeByte(Tags.LONG);
      writeSigned(number);
    } else if (value instanceof Integer number) {
      writeByte(Tags.INTEGER);
      writeSigned(number);
    } else {
      writeOther(value);
    }
  }

  private void writeOther(@Nullable Object value) {
    if (value == null) {
      writeByte(Tags.NULL);
    } else if (value instanceof String text && text.length() < SHARED_STRING_LENGTH) {
      writeRecentString(text);
    } else if (value instanceof Double number) {
      writeByte(Tags.DOUBLE);
      writeLong(Double.doubleToRawLongBits(number));
    } else if (value.getClass() == Tuple2.class) {
      Tuple2<?, ?> pair = (Tuple2<?, ?>) value;
      writeByte(Tags.PAIR);
      write(pair._1());
      write(pair._2());
    } else if (!needsJdkStream && !writeReference(value)) {
      try {
        writeObject(value, value);
      } catch (ReflectiveOperationException e) {
        throw Reflection.rethrow(e);
      }
    }
  }

  @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // Sharing is a matter of identity.
  private void writeRecentString(String text) {
    if (recentStrings == null) {
      recentStrings = new RecentString[RECENT_STRINGS];
    }
    int slot = text.hashCode() & (RECENT_STRINGS - 1);
    RecentString recent = recentStrings[slot];
    if (recent != null && recent.text() == text) {
      writeByte(Tags.REFERENCE);
      writeUnsigned(recent.number());
      return;
    }
    recentStrings[slot] = new RecentString(text, objectCount);
    // It takes a number, but stays out of the table of all objects.
    firstObjects[Math.min(objectCount++, SCANNED_OBJECTS)] = text;
    writeByte(Tags.SHARED_STRING);
    writeString(text);
  }

  @SuppressWarnings("ReferenceEquality")
  private void writeObject(Object original, Object value) throws ReflectiveOperationException {
    if (value instanceof String text) {
      remember(original);
      writeByte(Tags.SHARED_STRING);
      writeString(text);
      return;
    }
    KnownClass known = describe(value.getClass());
    Object written = value;
    if (known.writeReplace() != null) {
      written = known.writeReplace().invoke(value);
      if (written == null) {
        writeByte(Tags.NULL);
        return;
      }
      if (written.getClass() != value.getClass()) {
        writeObject(original, written);
        return;
      }
    }
    Layout layout = known.layout();
    // Kryo would not call the readResolve that turns a replacement back.
    if (layout == null || (value != original && layout instanceof KryoLayout)) {
      requireJdkStream();
      return;
    }
    if (layout.hasIdentity()) {
      remember(original);
    }
    writeByte(known.tag());
    if (known.tag() == Tags.OBJECT) {
      writeLong(known.id());
    }
    layout.write(written, this);
  }

  /** Gives up on the layouts for the current record. */
  void requireJdkStream() {
    needsJdkStream = true;
  }

  boolean needsJdkStream() {
    return needsJdkStream;
  }

  KnownClass describe(Class<?> type) {
    int slot = type.hashCode() & (recentClasses.length - 1);
    KnownClass known = recentClasses[slot];
    if (known == null || known.type() != type) {
      known = codec.describe(type);
      recentClasses[slot] = known;
      if (!type.isHidden()) {
        usedClasses.add(type);
      }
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

  Codec codec() {
    return codec;
  }

  private boolean writeReference(Object value) {
    int number = numberOf(value);
    if (number >= 0) {
      writeByte(Tags.REFERENCE);
      writeUnsigned(number);
    }
    return number >= 0;
  }

  private int numberOf(Object value) {
    for (int number = Math.min(objectCount, SCANNED_OBJECTS) - 1; number >= 0; number--) {
      if (firstObjects[number] == value) {
        return number;
      }
    }
    return laterObjects == null ? -1 : laterObjects.getOrDefault(value, -1);
  }

  private void remember(Object value) {
    if (objectCount < SCANNED_OBJECTS) {
      firstObjects[objectCount] = value;
    } else {
      if (laterObjects == null) {
        laterObjects = new IdentityHashMap<>();
      }
      laterObjects.put(value, objectCount);
    }
    objectCount++;
  }
}
