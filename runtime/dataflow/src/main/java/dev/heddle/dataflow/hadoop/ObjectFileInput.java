package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.scala.ModuleProxy;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectStreamClass;
import java.util.regex.Pattern;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.spark.util.collection.CompactBuffer;

/**
 * Reads a batch of an object file. A Java program may run with either Scala library, so the tuples
 * and options that it wrote with one open with the other.
 */
final class ObjectFileInput extends ClassLoaderObjectInputStream {
  /** These have the same fields in both libraries, and differ in their serial version alone. */
  private static final Pattern ALIKE =
      Pattern.compile("scala\\.(Tuple\\d+|util\\.(Either|Left|Right))");

  ObjectFileInput(InputStream bytes) throws IOException {
    super(Thread.currentThread().getContextClassLoader(), bytes);
  }

  @Override
  protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
    ObjectStreamClass written = super.readClassDescriptor();
    if (ModuleProxy.standsFor(written.getName())) {
      return ObjectStreamClass.lookup(ModuleProxy.class);
    }
    if (written.getName().equals(CompactBuffer.class.getName())) {
      return ObjectStreamClass.lookup(StoredGroup.class);
    }
    return ALIKE.matcher(written.getName()).matches()
        ? ObjectStreamClass.lookup(resolveClass(written))
        : written;
  }
}
