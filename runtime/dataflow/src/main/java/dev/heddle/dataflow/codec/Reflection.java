package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.Externalizable;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OptionalDataException;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What JDK serialization finds out about a class by reflection. */
public final class Reflection {
  private static final List<Class<?>> PRIMITIVES =
      List.of(
          boolean.class,
          byte.class,
          char.class,
          short.class,
          int.class,
          long.class,
          float.class,
          double.class,
          void.class);

  private Reflection() {}

  /** Rethrows what the user's own method threw, else the failure of reflection itself. */
  static RuntimeException rethrow(ReflectiveOperationException failure) {
    throw Unchecked.rethrow(
        failure instanceof InvocationTargetException call ? call.getTargetException() : failure);
  }

  /** Loads a class by the name that {@link Class#getName} gives. */
  static Class<?> load(String name, ClassLoader loader) throws ClassNotFoundException {
    for (Class<?> primitive : PRIMITIVES) {
      if (primitive.getName().equals(name)) {
        return primitive;
      }
    }
    return Class.forName(name, false, loader);
  }

  /** The instance fields that the class itself declares, in an order that every JVM agrees on. */
  static List<Field> declaredFields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Field field : type.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        fields.add(field);
      }
    }
    fields.sort(Comparator.comparing(Field::getName));
    return fields;
  }

  /** The class and those ancestors whose fields are written, nearest first. */
  static List<Class<?>> serialOwners(Class<?> type) {
    Class<?> bound = Serializable.class.isAssignableFrom(type) ? Serializable.class : Object.class;
    List<Class<?>> owners = new ArrayList<>();
    for (Class<?> owner = type;
        owner != null && owner != Object.class && bound.isAssignableFrom(owner);
        owner = owner.getSuperclass()) {
      owners.add(owner);
    }
    return owners;
  }

  /** True of no method at all. */
  static boolean isCallable(@Nullable Method method) {
    return method == null || method.trySetAccessible();
  }

  static boolean isTransient(Field field) {
    return Modifier.isTransient(field.getModifiers());
  }

  /** Whether the class itself takes over any part of writing or reading its fields. */
  static boolean customizesStream(Class<?> type) {
    return streamMethod(type, "writeObject", ObjectOutputStream.class) != null
        || streamMethod(type, "readObject", ObjectInputStream.class) != null
        || listsItsFields(type);
  }

  /** Whether the class or any ancestor does. */
  static boolean hasStreamMethods(Class<?> type) {
    boolean found = Externalizable.class.isAssignableFrom(type);
    for (Class<?> owner : serialOwners(type)) {
      found |= customizesStream(owner);
    }
    return found;
  }

  static @Nullable Method streamMethod(Class<?> type, String name, Class<?> stream) {
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(name)
          && Modifier.isPrivate(method.getModifiers())
          && !Modifier.isStatic(method.getModifiers())
          && method.getReturnType() == void.class
          && method.getParameterCount() == 1
          && method.getParameterTypes()[0] == stream) {
        return method;
      }
    }
    return null;
  }

  private static boolean listsItsFields(Class<?> type) {
    for (Field field : type.getDeclaredFields()) {
      if (field.getName().equals("serialPersistentFields")) {
        return true;
      }
    }
    return false;
  }

  /** The {@code writeReplace} or {@code readResolve} that applies to instances of the class. */
  public static @Nullable Method hook(Class<?> type, String name) {
    for (Class<?> owner = type;
        owner != null && owner != Object.class;
        owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && method.getParameterCount() == 0
            && method.getReturnType() == Object.class
            && !Modifier.isStatic(method.getModifiers())) {
          return isInherited(method, type) ? method : null;
        }
      }
    }
    return null;
  }

  private static boolean isInherited(Method method, Class<?> type) {
    int modifiers = method.getModifiers();
    Class<?> owner = method.getDeclaringClass();
    if (Modifier.isPrivate(modifiers)) {
      return owner == type;
    }
    return Modifier.isPublic(modifiers)
        || Modifier.isProtected(modifiers)
        || owner.getPackageName().equals(type.getPackageName());
  }

  /**
   * Makes instances of a class by running only an ancestor's constructor: the first that is not
   * serializable, as the JDK does, or {@code Object}'s for a class that is not serializable itself.
   */
  static @Nullable Constructor<?> allocator(Class<?> type) throws ReflectiveOperationException {
    Object factory = factory();
    String name = "newConstructorForSerialization";
    return (Constructor<?>)
        (Serializable.class.isAssignableFrom(type)
            ? factory.getClass().getMethod(name, Class.class).invoke(factory, type)
            : factory
                .getClass()
                .getMethod(name, Class.class, Constructor.class)
                .invoke(factory, type, Object.class.getConstructor()));
  }

  /** What a JDK stream throws when it is asked for an object, but has only these bytes or none. */
  static OptionalDataException noObjectHere(int bytes) {
    try {
      Object factory = factory();
      OptionalDataException failure =
          (OptionalDataException)
              factory
                  .getClass()
                  .getMethod("newOptionalDataExceptionForSerialization", boolean.class)
                  .invoke(factory, bytes == 0);
      failure.length = bytes;
      return failure;
    } catch (ReflectiveOperationException e) {
      throw rethrow(e);
    }
  }

  /**
   * Named by reflection because javac warns of this supported class, with no way to suppress it.
   */
  private static Object factory() throws ReflectiveOperationException {
    return Class.forName("sun.reflect.ReflectionFactory")
        .getMethod("getReflectionFactory")
        .invoke(null);
  }
}
