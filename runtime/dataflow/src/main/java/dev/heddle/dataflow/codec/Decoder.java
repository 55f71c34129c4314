package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Reads the records that an {@link Encoder} wrote. Not thread-safe. */
public final class Decoder extends ByteSource {
  private final Codec codec;
  private final @Nullable KnownClass[] recentClasses = new KnownClass[32];
  private @Nullable Object[] objects = new Object[8];
  private @Nullable SectionInput sections;
  private int objectCount;

  Decoder(Codec codec) {
    this.codec = codec;
  }

  public @Nullable Object readRecord() {
    objectCount = 0;
    if (bytes[position] == Tags.PAIR) {
      position++;
      return validated(new Tuple2<>(read(), read()));
    }
    return validated(read());
  }

  /** Reads the key of a pair, and leaves the position anywhere within the record. */
  public @Nullable Object readKey() {
    objectCount = 0;
    if (bytes[position] == Tags.PAIR) {
      position++;
      return validated(read());
    }
    return Unchecked.<Tuple2<?, ?>>cast(readRecord())._1();
  }

  /** Reads the value of a pair. */
  public @Nullable Object readValue() {
    if (bytes[position] != Tags.PAIR) {
      return Unchecked.<Tuple2<?, ?>>cast(readRecord())._2();
    }
    objectCount = 0;
    if (bytes[++position] == Tags.STRING) {
      position++;
      long header = readUnsigned();
      position += (int) (header >>> 1 << (header & 1));
    } else {
      read();
    }
    return validated(read());
  }

  private @Nullable Object validated(@Nullable Object whole) {
    if (sections != null) {
      sections.validate();
    }
    return whole;
  }

  SectionInput sections() {
    try {
      sections = sections == null ? new SectionInput(this) : sections;
      return sections;
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Nullable Object read() {
    byte tag = readByte();
    if (tag == Tags.STRING) {
      return readString();
    }
    if (tag == Tags.LONG) {
      return Long.valueOf(readSigned());
    }
    if (tag == Tags.INTEGER) {
      return Integer.valueOf((int) readSigned());
    }
    return readOther(tag);
  }

  private @Nullable Object readOther(byte tag) {
    try {
      return switch (tag) {
        case Tags.NULL -> null;
        case Tags.DOUBLE -> Double.valueOf(Double.longBitsToDouble(readLong()));
        case Tags.PAIR -> new Tuple2<>(read(), read());
        case Tags.TWINS -> {
          String text = readString();
          yield new Tuple2<>(text, text);
        }
        case Tags.SHARED_STRING -> remembered(readString());
        case Tags.REFERENCE -> objects[readLength()];
        case Tags.OBJECT -> readClass().requiredLayout().read(this);
        case Tags.JDK_STREAM -> readJdkStream();
        default -> DirectLayouts.ofTag(tag).read(this);
      };
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    }
  }

  private @Nullable Object readJdkStream() {
    ByteArrayInputStream stream =
        new ByteArrayInputStream(bytes, position, bytes.length - position);
    Object record = JdkStreams.read(stream, codec);
    position = bytes.length - stream.available();
    return record;
  }

  Class<?> loadClass(String name) {
    return codec.load(name);
  }

  private KnownClass readClass() {
    long id = readLong();
    int slot = (int) id & (recentClasses.length - 1);
    KnownClass known = recentClasses[slot];
    if (known == null || known.id() != id) {
      known = codec.resolve(id);
      recentClasses[slot] = known;
    }
    return known;
  }

  /** Gives the next object its number, for later references to it. */
  int remember(@Nullable Object value) {
    if (objectCount == objects.length) {
      objects = Arrays.copyOf(objects, objectCount * 2);
    }
    objects[objectCount] = value;
    return objectCount++;
  }

  <T> T remembered(T value) {
    remember(value);
    return value;
  }

  /** Puts a finished object in the place of what stood for it while its contents were read. */
  @Nullable Object replace(int number, @Nullable Object value) {
    objects[number] = value;
    return value;
  }
}
