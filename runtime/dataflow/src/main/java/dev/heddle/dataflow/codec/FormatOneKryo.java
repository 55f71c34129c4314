package dev.heddle.dataflow.codec;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** Kryo as the writer of {@link FormatOne} set it up, and which classes Kryo wrote. */
final class FormatOneKryo {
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
  private static final List<String> LIBRARIES =
      List.of("java.", "scala.", "org.apache.spark.", "dev.heddle.dataflow.");

  private final FormatOne format;
  private final KryoSettings settings;
  private final ClassLoader loader;

  /** A pool, since a value nested in one that Kryo is reading may need a second Kryo. */
  private final Deque<Kryo> idle = new ArrayDeque<>();

  FormatOneKryo(FormatOne format, KryoSettings settings, ClassLoader loader) {
    this.format = format;
    this.settings = settings;
    this.loader = loader;
  }

  boolean claims(Class<?> type) {
    if (type.isArray() || type.isPrimitive() || type.isInterface()) {
      return false;
    }
    if (KryoSerializable.class.isAssignableFrom(type)
        || type.isAnnotationPresent(DefaultSerializer.class)
        || isRegistratorsOwn(type)) {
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
        if (Reflection.isTransient(field)
            || !field.trySetAccessible()
            || (serializable && !Serializable.class.isAssignableFrom(owner))) {
          return true;
        }
      }
    }
    return Externalizable.class.isAssignableFrom(type);
  }

  private boolean isRegistratorsOwn(Class<?> type) {
    if (settings.registrators().isEmpty()
        || PLAIN_COLLECTIONS.contains(type)
        || type.getName().startsWith("java.lang.")
        || type.isEnum()) {
      return false;
    }
    Kryo kryo = borrow();
    Registration registration = kryo.getClassResolver().getRegistration(type);
    Serializer<?> serializer =
        registration == null ? kryo.getDefaultSerializer(type) : registration.getSerializer();
    idle.push(kryo);
    return serializer.getClass() != FieldSerializer.class && !(serializer instanceof Inner);
  }

  private static boolean isBeyondKryo(Class<?> type) {
    return type.isRecord()
        || (Serializable.class.isAssignableFrom(type)
            && !type.isEnum()
            && LIBRARIES.stream().anyMatch(type.getName()::startsWith));
  }

  Object read(byte[] bytes) {
    Kryo kryo = borrow();
    Object value = kryo.readClassAndObject(new Input(bytes));
    idle.push(kryo);
    return value;
  }

  private Kryo borrow() {
    if (!idle.isEmpty()) {
      return idle.pop();
    }
    Kryo kryo =
        new Kryo() {
          @Override
          @SuppressWarnings("rawtypes") // Kryo's signature.
          public Serializer<?> getDefaultSerializer(Class type) {
            return isBeyondKryo(type) && !PLAIN_COLLECTIONS.contains(type)
                ? new Inner()
                : super.getDefaultSerializer(type);
          }
        };
    kryo.setClassLoader(loader);
    kryo.setInstantiatorStrategy(
        new Kryo.DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    settings.applyTo(kryo, loader);
    return kryo;
  }

  private final class Inner extends Serializer<Object> {
    @Override
    public void write(Kryo kryo, Output output, Object value) {
      throw new UnsupportedOperationException("Format 1 is only read");
    }

    @Override
    public @Nullable Object read(Kryo kryo, Input input, Class<Object> type) {
      return format.decodeInner(input.readBytes(input.readVarInt(true)));
    }
  }
}
