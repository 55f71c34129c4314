package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One application's serializer. A value arrives as JDK serialization would deliver it, but few
 * classes pay for a JDK stream. Thread-safe.
 */
public final class Codec {
  // The kinds of entry in a table of classes.
  private static final byte END = 0;
  private static final byte NAME = 1;
  private static final byte OUTLINE = 2;

  private final ClassLoader loader;
  private final @Nullable KryoLayout kryo;
  private final Map<Class<?>, KnownClass> byType = new ConcurrentHashMap<>();
  private final Map<Long, KnownClass> byId = new ConcurrentHashMap<>();
  private final Map<Long, String> learntNames = new ConcurrentHashMap<>();

  /** A codec for {@code Serializable} values only, as closures must be. */
  public Codec(ClassLoader loader) {
    this.loader = loader;
    this.kryo = null;
  }

  /** A codec that also takes whatever Kryo can write, set up by the named classes. */
  public Codec(ClassLoader loader, List<String> kryoClasses, List<String> kryoRegistrators) {
    this.loader = loader;
    this.kryo = new KryoLayout(this, kryoClasses, kryoRegistrators);
  }

  public Encoder newEncoder(int capacity) {
    return new Encoder(this, capacity);
  }

  public Decoder newDecoder() {
    return new Decoder(this);
  }

  /**
   * Gives bytes that any JVM of the application can {@link #decode}. Throws {@link
   * NotSerializableException}, undeclared, with the path of fields to the offender.
   */
  public byte[] encode(@Nullable Object value) {
    Encoder out = newEncoder(128);
    encode(value, out);
    return out.toByteArray();
  }

  void encode(@Nullable Object value, Encoder out) {
    out.writeInt(0);
    out.writeRecord(value);
    ByteSink.INTS.set(out.bytes, 0, out.size);
    writeClasses(out.usedClasses(), out);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  public <T> T decode(byte[] bytes) {
    Decoder in = newDecoder();
    in.point(bytes, 0);
    in.seek(in.readInt());
    learnClasses(in);
    in.seek(Integer.BYTES);
    return Unchecked.cast(in.readRecord());
  }

  /** Writes the names behind the class ids in an encoder's bytes. */
  public void writeClasses(Collection<Class<?>> classes, ByteSink out) {
    for (Class<?> type : classes) {
      KnownClass known = describe(type);
      out.writeByte(NAME);
      out.writeLong(known.id());
      out.writeString(type.getName());
    }
    out.writeByte(END);
  }

  /** For bytes that outlive the application: a later one refuses them if a class has changed. */
  public void writeOutlinedClasses(Collection<Class<?>> classes, ByteSink out) {
    for (Class<?> type : classes) {
      out.writeByte(OUTLINE);
      out.writeString(type.getName());
      out.writeString(ClassOutline.of(describe(type)));
    }
    writeClasses(classes, out);
  }

  /**
   * Reads what {@link #writeClasses} wrote. Without an outline, a class is loaded only when needed.
   */
  public void learnClasses(ByteSource in) {
    for (byte kind = in.readByte(); kind != END; kind = in.readByte()) {
      if (kind == NAME) {
        learntNames.putIfAbsent(in.readLong(), in.readString());
      } else {
        requireOutline(in.readString(), in.readString());
      }
    }
  }

  private void requireOutline(String name, String stored) {
    try {
      ClassOutline.require(describe(Reflection.load(name, loader)), stored);
    } catch (ClassNotFoundException generated) {
      // A proxy's class has another name in each JVM. Any other is missed when a value needs it.
    }
  }

  ClassLoader loader() {
    return loader;
  }

  @Nullable KryoLayout kryo() {
    return kryo;
  }

  KnownClass describe(Class<?> type) {
    KnownClass known = byType.get(type);
    if (known == null) {
      known = Layouts.describe(type, kryo);
      byId.put(known.id(), known);
      byType.put(type, known);
    }
    return known;
  }

  KnownClass resolve(long id) {
    KnownClass known = byId.get(id);
    return known != null ? known : describe(load(Objects.requireNonNull(learntNames.get(id))));
  }

  Class<?> load(String name) {
    try {
      return Reflection.load(name, loader);
    } catch (ClassNotFoundException e) {
      throw Unchecked.rethrow(e);
    }
  }
}
