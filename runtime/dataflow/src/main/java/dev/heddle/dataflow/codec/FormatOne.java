package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.ByteArrayInputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the checkpoints of release 0.1.0, by that release's tags and rules for classes. Nothing
 * writes them any more, and nothing here may change. Not thread-safe.
 */
public final class FormatOne {
  private static final byte END = 0;
  private static final byte NAME = 1;
  private static final String KRYO_BYTES = "dev.heddle.dataflow.codec.JdkStreams$KryoBytes";

  /** Stands in a JDK stream for an object that Kryo wrote. */
  private record KryoBytes(byte[] bytes) implements Serializable {}

  private final ClassLoader loader;
  private final @Nullable FormatOneKryo kryo;
  private final Map<Long, String> names = new HashMap<>();
  private final Map<Long, Reader> readers = new HashMap<>();
  private final Set<String> checked = new HashSet<>();

  /** Takes the class loader and Kryo's settings from the codec. */
  public FormatOne(Codec codec) {
    KryoRules rules = codec.kryo();
    this.loader = codec.loader();
    this.kryo = rules == null ? null : new FormatOneKryo(this, rules.settings(), loader);
  }

  /** Gives a decoder that stands at the first record of a block. */
  public Decoder open(byte[] block) {
    return learn(block, 0);
  }

  /** Reads a value nested in one of Kryo's. Its bytes end with a table of classes of their own. */
  @Nullable Object decodeInner(byte[] bytes) {
    Decoder in = learn(bytes, (int) ByteSink.INTS.get(bytes, 0));
    in.seek(Integer.BYTES);
    return in.readRecord();
  }

  private Decoder learn(byte[] bytes, int table) {
    Decoder in = new Decoder(new Words());
    in.point(bytes, table);
    for (byte kind = in.readByte(); kind != END; kind = in.readByte()) {
      if (kind == NAME) {
        names.put(in.readLong(), in.readString());
      } else {
        requireOutline(in.readString(), in.readString());
      }
    }
    return in;
  }

  private void requireOutline(String name, String stored) {
    Class<?> type;
    try {
      type = Reflection.load(name, loader);
    } catch (ClassNotFoundException generated) {
      // A proxy's class has another name in each JVM. Any other missing class is reported when a
      // value needs it.
      return;
    }
    String own = checked.add(name) ? outlineOf(type) : stored;
    if (!(Enum.class.isAssignableFrom(type) ? own.startsWith(stored) : own.equals(stored))) {
      throw Unchecked.rethrow(
          new InvalidClassException(
              name,
              ("it has changed since the checkpoint was written, from {%s} to {%s}. Read the"
                      + " checkpoint with the earlier class and serializer, or compute the data again.")
                  .formatted(stored, own)));
    }
  }

  private String outlineOf(Class<?> type) {
    StringBuilder outline = new StringBuilder();
    boolean outsideJdk = !type.getModule().isNamed();
    if (outsideJdk && Enum.class.isAssignableFrom(type)) {
      for (Object constant : (type.isEnum() ? type : type.getSuperclass()).getEnumConstants()) {
        outline.append(((Enum<?>) constant).name()).append(';');
      }
      return outline.toString();
    }
    if (kryo != null && !FormatOneTags.hasTag(type) && kryo.claims(type)) {
      outline.append("by Kryo;");
    } else if (outsideJdk && !type.isRecord() && Reflection.hasStreamMethods(type)) {
      outline.append(Externalizable.class.isAssignableFrom(type) ? "external;" : "by its methods;");
    }
    for (Class<?> owner = type;
        owner != null && !owner.getModule().isNamed();
        owner = owner.getSuperclass()) {
      outline.append(owner == type ? "" : "inherited:");
      for (Field field : fieldsOf(owner)) {
        outline.append(field.getType().getTypeName() + " " + field.getName() + ";");
      }
    }
    return outline.toString();
  }

  private static List<Field> fieldsOf(Class<?> owner) {
    if (owner.isRecord()) {
      return Stream.of(owner.getRecordComponents())
          .map(part -> Objects.requireNonNull(Reflection.field(owner, part.getName())))
          .toList();
    }
    List<Field> fields = Reflection.declaredFields(owner);
    fields.removeIf(Reflection::isTransient);
    return fields;
  }

  private Reader readerOf(Class<?> type) {
    FormatOneKryo byKryo = kryo;
    if (byKryo != null && byKryo.claims(type)) {
      return in -> in.remembered(byKryo.read(in.readArray()));
    }
    if (type.isArray() || Enum.class.isAssignableFrom(type)) {
      return Layouts.general(type, false).layout();
    }
    if (type.isRecord()) {
      RecordLayout layout = new RecordLayout(type);
      int count = type.getRecordComponents().length;
      return in -> {
        int number = in.remember(null);
        return in.replace(number, layout.construct(FormatOneTags.readAll(count, in)));
      };
    }
    if (Reflection.hasStreamMethods(type)) {
      return StreamLayout.of(type);
    }
    List<Class<?>> nearestFirst = Reflection.serialOwners(type);
    Collections.reverse(nearestFirst);
    return FieldLayout.of(type, nearestFirst);
  }

  private Class<?> load(@Nullable String name) {
    try {
      return KRYO_BYTES.equals(name)
          ? KryoBytes.class
          : Reflection.load(Objects.requireNonNull(name), loader);
    } catch (ClassNotFoundException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** A whole record as a JDK stream, with class ids in place of its class descriptors. */
  private @Nullable Object readJdkStream(Decoder in) {
    ByteArrayInputStream bytes =
        new ByteArrayInputStream(in.bytes, in.position, in.bytes.length - in.position);
    try (JdkStream stream = new JdkStream(bytes)) {
      Object record = stream.readObject();
      in.position = in.bytes.length - bytes.available();
      return record;
    } catch (IOException | ClassNotFoundException e) {
      throw Unchecked.rethrow(e);
    }
  }

  private final class Words implements Vocabulary {
    @Override
    public Reader readerOfTag(byte tag) {
      return tag == FormatOneTags.JDK_STREAM
          ? FormatOne.this::readJdkStream
          : in -> FormatOneTags.read(tag, in);
    }

    @Override
    public Reader readerOfClass(long id) {
      return readers.computeIfAbsent(id, unknown -> readerOf(load(names.get(id))));
    }

    @Override
    public Class<?> load(@Nullable String name) {
      return FormatOne.this.load(name);
    }
  }

  private final class JdkStream extends ObjectInputStream {
    JdkStream(InputStream bytes) throws IOException {
      super(bytes);
      enableResolveObject(kryo != null);
    }

    @Override
    protected ObjectStreamClass readClassDescriptor() throws IOException {
      return ObjectStreamClass.lookupAny(load(names.get(readLong())));
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass descriptor) {
      return descriptor.forClass();
    }

    @Override
    protected Class<?> resolveProxyClass(String[] interfaces) throws ClassNotFoundException {
      return Reflection.loadProxy(List.of(interfaces), loader);
    }

    @Override
    protected Object resolveObject(Object value) {
      return value instanceof KryoBytes wrapped
          ? Objects.requireNonNull(kryo).read(wrapped.bytes())
          : value;
    }
  }
}
