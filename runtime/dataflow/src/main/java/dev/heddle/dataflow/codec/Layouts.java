package dev.heddle.dataflow.codec;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.IdentityHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** Chooses the layout of a class. */
final class Layouts {
  private Layouts() {}

  static KnownClass describe(Class<?> type, @Nullable KryoLayout kryo) {
    long id = idOf(type.getName());
    Byte tag = DirectLayouts.tagOf(type);
    if (tag != null) {
      return new KnownClass(type, id, tag, DirectLayouts.ofTag(tag), null);
    }
    if (kryo != null && kryo.claims(type)) {
      return new KnownClass(type, id, Tags.OBJECT, kryo, null);
    }
    if (type.isArray()) {
      return new KnownClass(type, id, Tags.OBJECT, new ArrayLayout(type.getComponentType()), null);
    }
    if (Enum.class.isAssignableFrom(type)) {
      return new KnownClass(type, id, Tags.OBJECT, EnumLayout.of(type), null);
    }
    if (kryo == null && !Serializable.class.isAssignableFrom(type)) {
      return new KnownClass(type, id, Tags.OBJECT, null, null);
    }
    Method writeReplace = Reflection.hook(type, "writeReplace");
    Method readResolve = Reflection.hook(type, "readResolve");
    if (!Reflection.isCallable(writeReplace) || !Reflection.isCallable(readResolve)) {
      return new KnownClass(type, id, Tags.OBJECT, null, null);
    }
    try {
      return new KnownClass(type, id, Tags.OBJECT, ofObjects(type, readResolve), writeReplace);
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    }
  }

  private static @Nullable Layout ofObjects(Class<?> type, @Nullable Method readResolve)
      throws ReflectiveOperationException {
    if (type.isRecord()) {
      return RecordLayout.of(type, readResolve);
    }
    // The first needs even its strings kept apart, and the second has stream methods on some JDKs.
    if (IdentityHashMap.class.isAssignableFrom(type)
        || CopyOnWriteArraySet.class.isAssignableFrom(type)) {
      return null;
    }
    if (type.isHidden() || Modifier.isAbstract(type.getModifiers()) || Proxy.isProxyClass(type)) {
      return null;
    }
    return Reflection.hasStreamMethods(type)
        ? StreamLayout.of(type, readResolve)
        : FieldLayout.of(type, readResolve);
  }

  /** FNV-1a: at 64 bits, no two classes of an application collide. */
  private static long idOf(String name) {
    long hash = 0xcbf29ce484222325L;
    for (int index = 0; index < name.length(); index++) {
      hash = (hash ^ name.charAt(index)) * 0x100000001b3L;
    }
    return hash ^ (hash >>> 32);
  }

  /** An enum constant, by its ordinal. */
  private record EnumLayout(Object[] constants) implements Layout {
    static @Nullable EnumLayout of(Class<?> type) {
      // A constant with a body has a class of its own, below the enum's.
      Class<?> owner = type.isEnum() ? type : type.getSuperclass();
      return owner.isEnum() ? new EnumLayout(owner.getEnumConstants()) : null;
    }

    @Override
    public void write(Object value, Encoder out) {
      out.writeUnsigned(((Enum<?>) value).ordinal());
    }

    @Override
    public Object read(Decoder in) {
      return constants[in.readLength()];
    }

    @Override
    public boolean hasIdentity() {
      return false;
    }
  }

  /** An array of references. */
  private record ArrayLayout(Class<?> component) implements Layout {
    @Override
    public void write(Object value, Encoder out) {
      Object[] array = (Object[]) value;
      out.writeUnsigned(array.length);
      for (Object element : array) {
        out.write(element);
      }
    }

    @Override
    public Object read(Decoder in) {
      @Nullable Object[] array = (Object[]) Array.newInstance(component, in.readLength());
      in.remember(array);
      for (int index = 0; index < array.length; index++) {
        array[index] = in.read();
      }
      return array;
    }
  }
}
