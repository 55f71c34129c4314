package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Reads the records that an {@link Encoder} wrote. Not thread-safe. */
public final class Decoder extends ByteSource {
  private static final int RECENT_CLASSES = 128;
  private static final int NO_PAGE = -1;

  /** Stands for an object that is made only if the record refers to it. */
  private enum Pending {
    /** A pair whose halves are being read. */
    PAIR,
    /** The string key that {@link #readValue} has skipped. */
    KEY
  }

  private record RecentClass(long id, Reader reader) {}

  private final Vocabulary vocabulary;
  private final @Nullable RecentClass[] recentClasses = new RecentClass[RECENT_CLASSES];
  private @Nullable Object[] objects = new Object[16];
  private @Nullable SectionInput sections;
  private int objectCount;
  private byte[] keyBytes = bytes;
  private int keyPosition;
  private @Nullable Deque<byte[]> pages;
  private int pageEnd = NO_PAGE;

  /** The Kryo that is in the middle of reading an object, if any. */
  @Nullable KryoBridge kryo;

  Decoder(Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
  }

  public @Nullable Object readRecord() {
    byte tag = bytes[position];
    if (Tags.isScalarPair(tag)) {
      position++;
      return new Tuple2<>(readScalar(Tags.keyOf(tag)), readScalar(Tags.valueOf(tag)));
    }
    begin();
    if (tag == Tags.LONE_PAIR) {
      position++;
      return validated(new Tuple2<>(read(), read()));
    }
    return validated(read());
  }

  /** Reads the key of a pair, and leaves the position anywhere within the record. */
  public @Nullable Object readKey() {
    int start = position;
    if (Tags.isScalarPair(bytes[start])) {
      return readScalar(Tags.keyOf(readByte()));
    }
    if (entersPair()) {
      Object key = read();
      if (!isInCycle(start)) {
        return validated(key);
      }
    }
    position = start;
    return Unchecked.<Tuple2<?, ?>>cast(readRecord())._1();
  }

  /** Reads the value of a pair. */
  public @Nullable Object readValue() {
    int start = position;
    if (Tags.isScalarPair(bytes[start])) {
      byte tag = readByte();
      skipScalar(Tags.keyOf(tag));
      return readScalar(Tags.valueOf(tag));
    }
    if (entersPair()) {
      skipKey();
      Object value = read();
      if (!isInCycle(start)) {
        return validated(value);
      }
    }
    position = start;
    return Unchecked.<Tuple2<?, ?>>cast(readRecord())._2();
  }

  private boolean entersPair() {
    begin();
    byte tag = readByte();
    if (tag == Tags.PAIR) {
      remember(Pending.PAIR);
    }
    return tag == Tags.LONE_PAIR || tag == Tags.PAIR;
  }

  /** Whether the half just read refers back to its pair, so that the whole pair must be read. */
  private boolean isInCycle(int start) {
    return bytes[start] == Tags.PAIR && objects[0] != Pending.PAIR;
  }

  private void skipKey() {
    if (bytes[position] == Tags.STRING) {
      keyBytes = bytes;
      keyPosition = ++position;
      remember(Pending.KEY);
      skipScalar(Tags.LONE_STRING);
    } else {
      read();
    }
  }

  private void skipScalar(byte tag) {
    if (tag == Tags.LONE_STRING) {
      long header = readUnsigned();
      position += (int) (header >>> 1 << (header & 1));
    } else {
      readScalar(tag);
    }
  }

  private void begin() {
    objectCount = 0;
    if (sections != null) {
      sections.forgetValidations();
    }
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
    return Tags.isScalar(tag) ? readScalar(tag) : readOther(tag);
  }

  private @Nullable Object readScalar(byte tag) {
    if (tag == Tags.LONE_STRING) {
      return readString();
    }
    if (tag == Tags.LONE_LONG) {
      return Long.valueOf(readSigned());
    }
    if (tag == Tags.LONE_INTEGER) {
      return Integer.valueOf((int) readSigned());
    }
    return tag == Tags.NULL ? null : Double.valueOf(Double.longBitsToDouble(readLong()));
  }

  private @Nullable Object readOther(byte tag) {
    return switch (tag) {
      case Tags.LONE_PAIR -> new Tuple2<>(read(), read());
      case Tags.TWINS -> {
        String text = readString();
        yield new Tuple2<>(text, text);
      }
      case Tags.STRING -> remembered(readString());
      case Tags.LONG -> remembered(Long.valueOf(readSigned()));
      case Tags.INTEGER -> remembered(Integer.valueOf((int) readSigned()));
      case Tags.DOUBLE -> remembered(Double.valueOf(Double.longBitsToDouble(readLong())));
      case Tags.PAIR -> readPair();
      case Tags.REFERENCE -> recall(readLength());
      case Tags.OBJECT -> readClass().read(this);
      case Tags.NEXT_PAGE -> {
        turnPage();
        yield read();
      }
      default -> vocabulary.readerOfTag(tag).read(this);
    };
  }

  Object readPair() {
    int number = remember(Pending.PAIR);
    Object first = read();
    Object second = read();
    if (objects[number] instanceof Tuple2<?, ?> early) {
      Slot.of(Tuple2.class, "_1").set(early, first);
      Slot.of(Tuple2.class, "_2").set(early, second);
      return early;
    }
    Object pair = new Tuple2<>(first, second);
    objects[number] = pair;
    return pair;
  }

  /** Reads what {@link Encoder#writeAside} gave. */
  @Nullable Object readAside(byte[] part) {
    byte[] outerBytes = bytes;
    int outerPosition = position;
    int outerPageEnd = pageEnd;
    point(part, 0);
    pageEnd = NO_PAGE;
    try {
      return read();
    } finally {
      point(outerBytes, outerPosition);
      pageEnd = outerPageEnd;
    }
  }

  Class<?> loadClass(String name) {
    return vocabulary.load(name);
  }

  private Reader readClass() {
    long id = readLong();
    int slot = (int) id & (RECENT_CLASSES - 1);
    RecentClass recent = recentClasses[slot];
    if (recent == null || recent.id() != id) {
      recent = new RecentClass(id, vocabulary.readerOfClass(id));
      recentClasses[slot] = recent;
    }
    return recent.reader();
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

  /** Replaces the placeholder that held an object's number while its contents were read. */
  @Nullable Object replace(int number, @Nullable Object value) {
    objects[number] = value;
    return value;
  }

  @Nullable Object recall(int number) {
    if (!(objects[number] instanceof Pending pending)) {
      return objects[number];
    }
    if (pending == Pending.PAIR) {
      return replace(number, new Tuple2<>(null, null));
    }
    ByteSource key = new ByteSource();
    key.point(keyBytes, keyPosition);
    return replace(number, key.readString());
  }

  /** Starts on the first of these pages, and takes each from the queue as it comes to it. */
  void pageFrom(Deque<byte[]> source) {
    pages = source;
    turnPage();
  }

  void turnFinishedPage() {
    if (position == pageEnd) {
      turnPage();
    }
  }

  byte peekTag() {
    turnFinishedPage();
    return bytes[position];
  }

  private void turnPage() {
    point(Pages.next(Objects.requireNonNull(pages)), Integer.BYTES);
    pageEnd = bytes.length - 1;
  }
}
