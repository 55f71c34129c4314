package dev.heddle.types.bridge;

import dev.heddle.types.language.Unchecked;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Iterator;
import scala.collection.AbstractIterable;
import scala.collection.AbstractIterator;
import scala.collection.IterableOnce;

/** Views of Java's iterators as Scala's, and the reverse. Converting back gives the original. */
public final class ScalaIterators {
  private ScalaIterators() {}

  public static <T> scala.collection.Iterator<T> toScala(Iterator<T> values) {
    return values instanceof ToJava<T> view ? view.values() : new ToScala<>(values);
  }

  public static <T> Iterator<T> toJava(scala.collection.Iterator<T> values) {
    return values instanceof ToScala<T> view ? view.values : new ToJava<>(values);
  }

  /** Whether this is a view of a Scala iterator, which calls only its hasNext and next. */
  public static boolean isScala(Iterator<?> values) {
    return values instanceof ToJava;
  }

  /** Iterates over anything that {@code flatMap} accepts. */
  public static <T> Iterator<T> over(IterableOnce<T> values) {
    // Testing for a class is much quicker than for an interface, and collections have dozens.
    if (values instanceof AbstractIterable<T> collection) {
      return toJava(collection.iterator());
    }
    if (values instanceof scala.collection.Iterable<T> collection) {
      return toJava(collection.iterator());
    }
    if (values instanceof scala.collection.Iterator<T> iterator) {
      return toJava(iterator);
    }
    try {
      return toJava(
          Unchecked.<scala.collection.Iterator<T>>cast(
              (Object) Other.ITERATOR.invokeExact(values)));
    } catch (Throwable failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  /** Gets the iterator of any other source, by a method whose name differs in 2.12 and 2.13. */
  private static final class Other {
    static final MethodHandle ITERATOR;

    static {
      try {
        ITERATOR =
            MethodHandles.publicLookup()
                .findVirtual(
                    IterableOnce.class,
                    ScalaRelease.IS_2_12 ? "toIterator" : "iterator",
                    MethodType.methodType(scala.collection.Iterator.class))
                .asType(MethodType.methodType(Object.class, IterableOnce.class));
      } catch (ReflectiveOperationException e) {
        throw new ExceptionInInitializerError(e);
      }
    }
  }

  private record ToJava<T>(scala.collection.Iterator<T> values) implements Iterator<T>, KnownSize {
    @Override
    public int knownSize() {
      return values.knownSize();
    }

    @Override
    public boolean hasNext() {
      return values.hasNext();
    }

    @Override
    public T next() {
      return values.next();
    }
  }

  private static final class ToScala<T> extends AbstractIterator<T> {
    final Iterator<T> values;

    ToScala(Iterator<T> values) {
      this.values = values;
    }

    @Override
    public int knownSize() {
      return KnownSize.of(values);
    }

    @Override
    public boolean hasNext() {
      return values.hasNext();
    }

    @Override
    public T next() {
      return values.next();
    }
  }
}
