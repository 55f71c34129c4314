package dev.heddle.dataflow.codec;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import dev.heddle.types.language.Unchecked;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.spark.SparkException;
import org.apache.spark.serializer.KryoRegistrator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * With {@code spark.serializer} set to Kryo, writes the classes for which Kryo does something other
 * than copy every field. The rest keep the faster layouts.
 */
final class KryoLayout implements Layout {
  /** Within an object that Kryo writes, it writes these too, so that cycles through them hold. */
  private static final Set<Class<?>> PLAIN_COLLECTIONS =
      Set.of(
          ArrayList.class,
          LinkedList.class,
          HashSet.class,
          LinkedHashSet.class,
          TreeSet.class,
          HashMap.class,
          LinkedHashMap.class,
          TreeMap.class);

  private final Codec codec;
  private final List<String> classes;
  private final List<String> registrators;
  private final Map<Class<?>, Boolean> customized = new ConcurrentHashMap<>();

  // A pool, not one a thread: Kryo calls back into the codec, which may need another.
  private final Queue<Instance> idle = new ConcurrentLinkedQueue<>();

  KryoLayout(Codec codec, List<String> classes, List<String> registrators) {
    this.codec = codec;
    this.classes = classes;
    this.registrators = registrators;
  }

  boolean claims(Class<?> type) {
    if (type.isArray() || type.isPrimitive() || type.isInterface() || type.isHidden()) {
      return false;
    }
    if (isCustomized(type)) {
      return true;
    }
    if (isBeyondKryo(type) || Enum.class.isAssignableFrom(type)) {
      return false;
    }
    boolean serializable = Serializable.class.isAssignableFrom(type);
    for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
      if (Reflection.customizesStream(owner)) {
        return true;
      }
      for (Field field : Reflection.declaredFields(owner)) {
        // Kryo runs the constructor, which sets transient fields, and writes all ancestors' fields.
        if (Reflection.isTransient(field)
            || !field.trySetAccessible()
            || (serializable && !Serializable.class.isAssignableFrom(owner))) {
          return true;
        }
      }
    }
    return Externalizable.class.isAssignableFrom(type);
  }

  /** Whether the program gave Kryo a serializer of its own for the class. */
  boolean isCustomized(Class<?> type) {
    Boolean known = customized.get(type);
    if (known == null) {
      known =
          KryoSerializable.class.isAssignableFrom(type)
              || type.isAnnotationPresent(DefaultSerializer.class)
              || (!registrators.isEmpty() && isRegistratorsOwn(type));
      customized.put(type, known);
    }
    return known;
  }

  private boolean isRegistratorsOwn(Class<?> type) {
    if (type.isArray()
        || PLAIN_COLLECTIONS.contains(type)
        || type.getName().startsWith("java.lang.")
        || type.isEnum()) {
      return false;
    }
    Instance kryo = borrow();
    Registration registration = kryo.getClassResolver().getRegistration(type);
    Serializer<?> serializer =
        registration == null ? kryo.getDefaultSerializer(type) : registration.getSerializer();
    idle.add(kryo);
    return serializer.getClass() != FieldSerializer.class && !(serializer instanceof ByCodec);
  }

  /** Kryo 4 cannot write records, nor the many library classes that have no plain constructor. */
  private static boolean isBeyondKryo(Class<?> type) {
    String name = type.getName();
    return type.isRecord()
        || (Serializable.class.isAssignableFrom(type)
            && !type.isEnum()
            && (name.startsWith("java.")
                || name.startsWith("scala.")
                || name.startsWith("org.apache.spark.")
                || name.startsWith("dev.heddle.dataflow.")));
  }

  @Override
  public void write(Object value, Encoder out) {
    out.writeArray(toBytes(value));
  }

  @Override
  public Object read(Decoder in) {
    return in.remembered(fromBytes(in.readArray()));
  }

  // An instance that threw is not returned to the pool: its state is unknown.
  byte[] toBytes(Object value) {
    Instance kryo = borrow();
    kryo.output.clear();
    kryo.writeClassAndObject(kryo.output, value);
    byte[] bytes = kryo.output.toBytes();
    idle.add(kryo);
    return bytes;
  }

  Object fromBytes(byte[] bytes) {
    Instance kryo = borrow();
    kryo.input.setBuffer(bytes);
    Object value = kryo.readClassAndObject(kryo.input);
    idle.add(kryo);
    return value;
  }

  private Instance borrow() {
    Instance kryo = idle.poll();
    return kryo == null ? create() : kryo;
  }

  private Instance create() {
    Instance kryo = new Instance();
    kryo.setClassLoader(codec.loader());
    kryo.setInstantiatorStrategy(
        new Kryo.DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    try {
      for (String name : classes) {
        kryo.register(Reflection.load(name, codec.loader()));
      }
      for (String name : registrators) {
        Reflection.load(name, codec.loader())
            .asSubclass(KryoRegistrator.class)
            .getConstructor()
            .newInstance()
            .registerClasses(kryo);
      }
    } catch (ReflectiveOperationException e) {
      throw Unchecked.rethrow(
          new SparkException(
              "Failed to register classes with Kryo: check spark.kryo.registrator and spark.kryo.classesToRegister",
              e));
    }
    return kryo;
  }

  private final class Instance extends Kryo {
    final Output output = new Output(256, -1);
    final Input input = new Input();

    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature.
    public Serializer<?> getDefaultSerializer(Class type) {
      return isBeyondKryo(type) && !PLAIN_COLLECTIONS.contains(type)
          ? new ByCodec(codec)
          : super.getDefaultSerializer(type);
    }
  }

  private static final class ByCodec extends Serializer<Object> {
    private final Codec codec;

    ByCodec(Codec codec) {
      this.codec = codec;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
      byte[] bytes = codec.encode(value);
      output.writeVarInt(bytes.length, true);
      output.writeBytes(bytes);
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<Object> type) {
      return codec.decode(input.readBytes(input.readVarInt(true)));
    }
  }
}
