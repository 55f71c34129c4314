package dev.heddle.dataflow.scala;

import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaIterators;
import dev.heddle.types.bridge.ScalaRelease;
import dev.heddle.types.language.Unchecked;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterable;
import scala.collection.immutable.$colon$colon;
import scala.collection.mutable.Builder;

/** Scala's common collections that can be rebuilt from their elements, with the same order. */
public enum CollectionForm {
  LIST("immutable.List"),
  VECTOR("immutable.Vector"),
  HASH_SET("immutable.HashSet"),
  /** Its elements are pairs. */
  HASH_MAP("immutable.HashMap"),
  ARRAY_BUFFER("mutable.ArrayBuffer"),
  LIST_BUFFER("mutable.ListBuffer");

  private final String className;

  /** Found on first use. A race to find it is harmless. */
  private volatile @Nullable MethodHandle newBuilder;

  CollectionForm(String name) {
    this.className = "scala.collection." + name;
  }

  /** Scala 2.12 and 2.13 differ in the name and the return type of a builder's method to add. */
  private static final class Adding {
    static final MethodHandle ADD;

    static {
      try {
        ADD =
            MethodHandles.publicLookup()
                .unreflect(
                    Builder.class.getMethod(
                        ScalaRelease.IS_2_12 ? "$plus$eq" : "addOne", Object.class))
                .asType(MethodType.methodType(void.class, Builder.class, Object.class));
      } catch (ReflectiveOperationException e) {
        throw new ExceptionInInitializerError(e);
      }
    }
  }

  /** Null for other classes. A subclass counts only for the immutable forms, which are sealed. */
  public static @Nullable CollectionForm ofClass(Class<?> type) {
    boolean sealed = type.getName().startsWith("scala.collection.immutable.");
    for (Class<?> owner = type; owner != null; owner = sealed ? owner.getSuperclass() : null) {
      for (CollectionForm form : values()) {
        if (form.className.equals(owner.getName())) {
          return form;
        }
      }
    }
    return null;
  }

  /** Takes linear time for a list, and constant time for the other forms. */
  public static int size(Object collection) {
    return ((AbstractIterable<?>) collection).size();
  }

  /** Stops counting at the limit. */
  public static int lengthOfList(Object list, int limit) {
    int length = 0;
    for (Object rest = list; length < limit && rest instanceof $colon$colon<?>; length++) {
      rest = ((AbstractIterable<?>) rest).tail();
    }
    return length;
  }

  public static Iterator<?> elements(Object collection) {
    return ScalaIterators.toJava(((AbstractIterable<?>) collection).iterator());
  }

  /** Makes a collection as the JDK's serialization and chill do, by its companion's builder. */
  public Object build(@Nullable Object[] elements) {
    if (this == LIST) {
      return ScalaCollections.list(Arrays.asList(elements));
    }
    try {
      Builder<?, ?> builder = (Builder<?, ?>) newBuilder().invokeExact();
      builder.sizeHint(elements.length);
      for (Object element : elements) {
        Adding.ADD.invokeExact(builder, element);
      }
      return builder.result();
    } catch (Throwable thrown) {
      throw Unchecked.rethrow(thrown);
    }
  }

  private MethodHandle newBuilder() throws ReflectiveOperationException {
    MethodHandle known = newBuilder;
    if (known == null) {
      Class<?> companion = Class.forName(className + "$");
      known =
          MethodHandles.publicLookup()
              .findVirtual(companion, "newBuilder", MethodType.methodType(Builder.class))
              .bindTo(Singletons.instanceOf(companion));
      newBuilder = known;
    }
    return known;
  }
}
