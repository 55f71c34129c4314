package dev.heddle.dataflow.codec;

import dev.heddle.dataflow.scala.ModuleProxy;
import dev.heddle.types.language.Unchecked;
import java.io.Externalizable;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OptionalDataException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What JDK serialization finds out about a class by reflection. */
public final class Reflection {
  private static final String PROXY = "proxy;";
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

  /** A name for the class that holds in every JVM. A proxy class is named by its interfaces. */
  static String nameOf(Class<?> type) {
    if (!Proxy.isProxyClass(type)) {
      return type.getName();
    }
    StringBuilder name = new StringBuilder(PROXY);
    for (Class<?> implemented : type.getInterfaces()) {
      name.append(' ').append(implemented.getName());
    }
    return name.toString();
  }

  /** Loads a class by what {@link #nameOf} gives. */
  static Class<?> load(String name, ClassLoader loader) throws ClassNotFoundException {
    if (name.startsWith(PROXY)) {
      List<String> words = List.of(name.split(" ", -1));
      return loadProxy(words.subList(1, words.size()), loader);
    }
    for (Class<?> primitive : PRIMITIVES) {
      if (primitive.getName().equals(name)) {
        return primitive;
      }
    }
    return ModuleProxy.standsFor(name) ? ModuleProxy.class : Class.forName(name, false, loader);
  }

  @SuppressWarnings("deprecation") // The only way to get a proxy class without an instance.
  static Class<?> loadProxy(List<String> names, ClassLoader loader) throws ClassNotFoundException {
    Class<?>[] interfaces = new Class<?>[names.size()];
    ClassLoader owner = loader;
    for (int index = 0; index < interfaces.length; index++) {
      Class<?> type = load(names.get(index), loader);
      interfaces[index] = type;
      owner = Modifier.isPublic(type.getModifiers()) ? owner : type.getClassLoader();
    }
    return Proxy.getProxyClass(owner, interfaces);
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

  /** The class and those ancestors whose fields are written, from the topmost down. */
  static List<Class<?>> serialOwners(Class<?> type) {
    Class<?> bound = Serializable.class.isAssignableFrom(type) ? Serializable.class : Object.class;
    List<Class<?>> owners = new ArrayList<>();
    for (Class<?> owner = type;
        owner != null && owner != Object.class && bound.isAssignableFrom(owner);
        owner = owner.getSuperclass()) {
      owners.add(0, owner);
    }
    return owners;
  }

  static boolean isInJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  /** Whether the class is in the JDK or in Scala's library. */
  static boolean isStandard(Class<?> type) {
    return isInJdk(type) || type.getName().startsWith("scala.");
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

  /** Whether it is {@code Externalizable}, or it or an ancestor {@link #customizesStream}. */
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

  static boolean listsItsFields(Class<?> type) {
    return field(type, "serialPersistentFields") != null;
  }

  static @Nullable Field field(Class<?> owner, String name) {
    for (Field field : owner.getDeclaredFields()) {
      if (field.getName().equals(name)) {
        return field;
      }
    }
    return null;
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
   * What a JDK stream throws when it is asked for an object, but primitive data of this length
   * comes next. A length of 0 means the end of the data.
   */
  static OptionalDataException noObjectHere(int bytes) {
    Object made =
        askFactory(
            "newOptionalDataExceptionForSerialization", new Class<?>[] {boolean.class}, bytes == 0);
    OptionalDataException failure = (OptionalDataException) Objects.requireNonNull(made);
    failure.length = bytes;
    return failure;
  }

  /**
   * Calls the JDK's {@code ReflectionFactory}. The class is supported, but javac warns of it with
   * no way to suppress that, so it is reached by reflection.
   */
  static @Nullable Object askFactory(String method, Class<?>[] types, Object... arguments) {
    try {
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      return factory
          .getMethod(method, types)
          .invoke(factory.getMethod("getReflectionFactory").invoke(null), arguments);
    } catch (ReflectiveOperationException e) {
      throw rethrow(e);
    }
  }
}
