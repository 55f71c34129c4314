package org.apache.spark.serializer;

import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaIterators;
import dev.heddle.types.language.Unchecked;
import java.io.Closeable;
import java.io.EOFException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.Callable;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** Reads what a {@link SerializationStream} wrote. At the end it throws {@link EOFException}. */
public abstract class DeserializationStream implements Closeable {
  public abstract <T> T readObject(ClassTag<T> tag);

  public <T> T readKey(ClassTag<T> tag) {
    return readObject(tag);
  }

  public <T> T readValue(ClassTag<T> tag) {
    return readObject(tag);
  }

  @Override
  public abstract void close();

  public scala.collection.Iterator<Object> asIterator() {
    return untilTheEnd(() -> readObject(ScalaCollections.anyTag()));
  }

  public scala.collection.Iterator<Tuple2<Object, Object>> asKeyValueIterator() {
    ClassTag<Object> tag = ScalaCollections.anyTag();
    return untilTheEnd(() -> new Tuple2<>(readKey(tag), readValue(tag)));
  }

  private <T> scala.collection.Iterator<T> untilTheEnd(Callable<T> read) {
    return ScalaIterators.toScala(
        new Iterator<T>() {
          private final List<T> ahead = new ArrayList<>(1);
          private boolean ended;

          @Override
          public boolean hasNext() {
            if (ahead.isEmpty() && !ended) {
              try {
                ahead.add(read.call());
              } catch (EOFException end) {
                ended = true;
                close();
              } catch (Exception e) {
                throw Unchecked.rethrow(e);
              }
            }
            return !ended;
          }

          @Override
          public T next() {
            if (!hasNext()) {
              throw new NoSuchElementException("End of stream");
            }
            return ahead.remove(0);
          }
        });
  }
}
