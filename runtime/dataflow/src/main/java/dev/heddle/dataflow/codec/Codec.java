package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.NotSerializableException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One application's serializer. A value arrives as JDK serialization would deliver it, or Kryo if
 * that is configured, but at a fraction of their cost for each record. Thread-safe.
 */
public final class Codec {
  private final ClassLoader loader;
  private final @Nullable KryoRules kryo;

  /** The codec that writes {@link AsRecord} values, or null if this one does. */
  private final @Nullable Codec records;

  private final Map<Class<?>, KnownClass> byType = new ConcurrentHashMap<>();
  private final Map<Class<?>, KnownClass> generalByType = new ConcurrentHashMap<>();
  private final Map<Long, Resolved> byId = new ConcurrentHashMap<>();
  private final Map<Long, String> learntOutlines = new ConcurrentHashMap<>();
  private final Vocabulary vocabulary = new Current();
  private final Constants constants = new Constants(this);

  private record Resolved(Class<?> type, Reader reader) {}

  /** A codec for {@code Serializable} values only, as closures must be. */
  public Codec(ClassLoader loader) {
    this(loader, null, null);
  }

  /** A codec that also takes whatever Kryo can write. */
  public Codec(ClassLoader loader, KryoSettings settings) {
    this(loader, settings, null);
  }

  private Codec(ClassLoader loader, @Nullable KryoSettings settings, @Nullable Codec records) {
    this.loader = loader;
    this.kryo = settings == null ? null : new KryoRules(this, settings);
    this.records = records;
  }

  /** The codec for the closures of an application whose records use this codec. */
  public Codec forClosures() {
    return kryo == null ? this : new Codec(loader, null, this);
  }

  public Encoder newEncoder(int capacity) {
    return new Encoder(this, capacity);
  }

  public Decoder newDecoder() {
    return new Decoder(vocabulary);
  }

  /**
   * Gives bytes that any JVM of the application can {@link #decode}. Throws {@link
   * NotSerializableException}, undeclared, with the path of fields to the offender.
   */
  public byte[] encode(@Nullable Object value) {
    return encode(value, newEncoder(128));
  }

  /**
   * Like {@link #encode}, but gives null if encoding would fail or would run a program's {@code
   * writeObject}, which may have effects.
   */
  public byte @Nullable [] encodeIfUnnoticed(@Nullable Object value) {
    Encoder out = newEncoder(128);
    out.refusesProgramsMethods = true;
    try {
      return encode(value, out);
    } catch (Exception refused) {
      return null;
    }
  }

  private byte[] encode(@Nullable Object value, Encoder out) {
    out.writeInt(0);
    out.writeRecord(value);
    return finish(out);
  }

  /** Appends the table of classes, and writes its offset into the four bytes before the record. */
  byte[] finish(Encoder out) {
    ByteSink.INTS.set(out.bytes, 0, out.size);
    writeClasses(out.usedClasses(), out);
    return out.toByteArray();
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  public <T> T decode(byte[] bytes) {
    return this.<T>copies(bytes).get();
  }

  /** Gives a supplier that decodes a fresh copy for each call. The supplier is not thread-safe. */
  public <T> Supplier<T> copies(byte[] bytes) {
    Decoder in = newDecoder();
    in.point(bytes, 0);
    in.seek(in.readInt());
    learnClasses(in);
    return new Rereader<>(in);
  }

  private record Rereader<T>(Decoder in) implements Supplier<T> {
    @Override
    public T get() {
      in.seek(Integer.BYTES);
      return Unchecked.cast(in.readRecord());
    }
  }

  /** Writes the {@link Outline}s behind the class ids in an encoder's bytes. */
  public void writeClasses(Collection<KnownClass> classes, ByteSink out) {
    for (KnownClass known : classes) {
      out.writeArray(known.outline().getBytes(StandardCharsets.UTF_8));
      out.writeLong(known.id());
    }
    out.writeUnsigned(0);
  }

  /** Reads what {@link #writeClasses} wrote. */
  public void learnClasses(ByteSource in) {
    for (int length = in.readLength(); length > 0; length = in.readLength()) {
      int start = in.position;
      in.position += length;
      Long id = in.readLong();
      if (!byId.containsKey(id) && !learntOutlines.containsKey(id)) {
        String outline = new String(in.bytes, start, length, StandardCharsets.UTF_8);
        if (kryo != null) {
          checkAhead(id, outline);
        }
        learntOutlines.put(id, outline);
      }
    }
  }

  /** Kryo reads some fields without their class's id, so those classes are checked here. */
  private void checkAhead(long id, String outline) {
    try {
      resolve(id, outline);
    } catch (Exception e) {
      // A missing class is reported later, if a value needs it. A changed class must not throw an
      // IOException, which would pass for a fault of the network.
      if (!(e instanceof ClassNotFoundException)) {
        throw new IllegalStateException(e.getMessage(), e);
      }
    }
  }

  ClassLoader loader() {
    return loader;
  }

  @Nullable KryoRules kryo() {
    return kryo;
  }

  Constants constants() {
    return constants;
  }

  /** Lets this codec read a constant that it has written. */
  void keepConstant(KnownClass constant) {
    byId.put(constant.id(), new Resolved(constant.type(), constant.layout()));
  }

  KnownClass describe(Class<?> type) {
    KnownClass known = byType.get(type);
    if (known == null) {
      ValueType row = ValueType.ofClass(type);
      if (kryo != null) {
        known = kryo.describe(type, true);
      } else if (type == AsRecord.class && records != null) {
        known = KnownClass.of(type, "data", Tags.OBJECT, new AsRecord.Handover(records), null);
      } else if (row != null) {
        known = Layouts.direct(row, false);
      } else if (RowLayout.takes(type)) {
        known = RowLayout.describe(type);
      } else {
        KnownClass direct = ScalaLayouts.describe(type, false);
        known = direct == null ? describeGenerally(type) : direct;
      }
      keep(known, byType);
    }
    return known;
  }

  /** Describes a class by the JDK's rules alone, with neither a direct encoding nor Kryo. */
  KnownClass describeGenerally(Class<?> type) {
    KnownClass known = generalByType.get(type);
    return known != null ? known : keep(Layouts.general(type, kryo != null), generalByType);
  }

  private KnownClass keep(KnownClass known, Map<Class<?>, KnownClass> index) {
    byId.put(known.id(), new Resolved(known.type(), known.layout()));
    index.put(known.type(), known);
    return known;
  }

  /** Null for a tag that does not stand for one class. */
  @Nullable Class<?> classOfTag(byte tag) {
    ValueType row = ValueType.ofTag(tag);
    if (row != null) {
      return row.type;
    }
    String name = ScalaLayouts.classOfTag(tag);
    return name == null ? null : vocabulary.load(name);
  }

  Class<?> classOf(long id) {
    return resolve(id).type();
  }

  private Resolved resolve(long id) {
    Resolved known = byId.get(id);
    return known != null ? known : resolve(id, Objects.requireNonNull(learntOutlines.get(id)));
  }

  private Resolved resolve(long id, String outline) {
    Outline stored = Outline.parse(outline);
    if (stored.form().equals(Constants.FORM)) {
      KnownClass constant = constants.of(outline);
      return new Resolved(constant.type(), constant.layout());
    }
    Class<?> type = vocabulary.load(stored.name());
    KnownClass own = describe(type);
    if (own.id() != id && !stored.form().startsWith(KryoRules.FORM)) {
      own = describeGenerally(type);
    } else if (own.id() != id && kryo != null) {
      own = kryo.describe(type, false);
    }
    Reader reader = own.id() == id ? own.layout() : stored.readAs(own, kryo != null);
    Resolved resolved = new Resolved(type, reader);
    byId.put(id, resolved);
    return resolved;
  }

  /** The vocabulary of the format that this codec writes, as opposed to {@link FormatOne}. */
  private final class Current implements Vocabulary {
    private final @Nullable Reader[] byTag = new Reader[256];

    @Override
    public Reader readerOfTag(byte tag) {
      Reader reader = byTag[tag & 0xff];
      if (reader == null) {
        ValueType row = ValueType.ofTag(tag);
        Class<?> type = classOfTag(tag);
        if (row != null) {
          reader = Layouts.direct(row, false).layout();
        } else if (type != null) {
          reader = Objects.requireNonNull(ScalaLayouts.describe(type, false)).layout();
        } else if (tag == Tags.KRYO && kryo != null) {
          reader = kryo.layout(List.of());
        } else {
          throw new IllegalStateException(
              tag == Tags.KRYO
                  ? "These records were written with Kryo. Set spark.serializer as it was then."
                  : "These records are corrupt: they hold the tag " + tag);
        }
        // Layouts are immutable, so threads may race to fill this.
        byTag[tag & 0xff] = reader;
      }
      return reader;
    }

    @Override
    public Reader readerOfClass(long id) {
      return resolve(id).reader();
    }

    @Override
    public Class<?> load(String name) {
      try {
        return Reflection.load(name, loader);
      } catch (ClassNotFoundException e) {
        throw Unchecked.rethrow(e);
      }
    }
  }
}
