package dev.heddle.dataflow.codec;

import dev.heddle.dataflow.scala.CollectionForm;
import dev.heddle.dataflow.scala.NumberPair;
import dev.heddle.dataflow.scala.ScalaType;
import dev.heddle.dataflow.scala.Singletons;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.Tuple2;

/**
 * Direct encodings of Scala's values. Each gives the copy that Scala's serialization proxies or
 * chill's serializers would, without running them.
 */
final class ScalaLayouts {
  /**
   * These classes have tags, counted from {@link Tags#FIRST_OF_SCALA}. Checkpoints hold the tags,
   * so only append.
   */
  private static final List<String> TAGGED =
      List.of(
          "scala.Tuple2$mcII$sp",
          "scala.Tuple2$mcIJ$sp",
          "scala.Tuple2$mcID$sp",
          "scala.Tuple2$mcJI$sp",
          "scala.Tuple2$mcJJ$sp",
          "scala.Tuple2$mcJD$sp",
          "scala.Tuple2$mcDI$sp",
          "scala.Tuple2$mcDJ$sp",
          "scala.Tuple2$mcDD$sp",
          "scala.Tuple3",
          "scala.Tuple4",
          "scala.Tuple5",
          "scala.Some",
          "scala.None$",
          "scala.util.Left",
          "scala.util.Right",
          "scala.runtime.BoxedUnit",
          "scala.collection.immutable.$colon$colon",
          "scala.collection.immutable.Nil$");

  /**
   * What an element gets if it refers to the collection that holds it. Neither the JDK nor Kryo has
   * built the collection by then, and the JDK gives the element a proxy.
   */
  private enum Unfinished {
    COLLECTION
  }

  private ScalaLayouts() {}

  /**
   * Null if the class has no direct encoding.
   *
   * @param asKryo whether the copy is that of chill's own serializer for the class
   */
  static @Nullable KnownClass describe(Class<?> type, boolean asKryo) {
    String name = type.getName();
    if (!name.startsWith("scala.") && !name.endsWith("$") && !ScalaType.isEnumerated(type)) {
      return null;
    }
    Layout layout = layoutOf(type, asKryo);
    int index = TAGGED.indexOf(name);
    byte tag = index < 0 ? Tags.OBJECT : (byte) (Tags.FIRST_OF_SCALA + index);
    return layout == null ? null : KnownClass.of(type, "Scala's value", tag, layout, null);
  }

  static @Nullable String classOfTag(byte tag) {
    int index = tag - Tags.FIRST_OF_SCALA;
    return index >= 0 && index < TAGGED.size() ? TAGGED.get(index) : null;
  }

  private static @Nullable Layout layoutOf(Class<?> type, boolean asKryo) {
    if (ScalaType.of(type) == ScalaType.PRODUCT) {
      NumberPair numbers = NumberPair.ofClass(type);
      return numbers == null
          ? FieldLayout.of(type, Reflection.serialOwners(type))
          : new NumberPairLayout(numbers);
    }
    if (ScalaType.isEnumerated(type)) {
      Class<?> resolver =
          Objects.requireNonNull(Reflection.hook(type, "readResolve")).getDeclaringClass();
      boolean usual = resolver.getName().startsWith("scala.") && !hasOwnMethods(type);
      return asKryo || usual ? new EnumerationLayout() : null;
    }
    CollectionForm form = CollectionForm.ofClass(type);
    // A collection with no serialization proxy goes by its fields, which also keeps its cycles.
    boolean rebuilt = form != null && (asKryo || Reflection.hook(type, "writeReplace") != null);
    Object single =
        asKryo || Serializable.class.isAssignableFrom(type) ? Singletons.instanceOf(type) : null;
    if (single != null && (asKryo || rebuilt || resolvesTo(single))) {
      return new SingletonLayout(single);
    }
    return form != null && rebuilt ? new ElementsLayout(form) : null;
  }

  private static boolean hasOwnMethods(Class<?> type) {
    return Reflection.hasStreamMethods(type) || Reflection.hook(type, "writeReplace") != null;
  }

  /**
   * Whether JDK serialization would give back this very object. Scala 2.13 writes a proxy that
   * names its class. Scala 2.12 writes its fields, and {@code readResolve} drops the copy.
   */
  private static boolean resolvesTo(Object single) {
    Class<?> type = single.getClass();
    Hook replace = Hook.named(type, "writeReplace");
    Hook resolve = Hook.named(type, "readResolve");
    try {
      if (replace != null) {
        Object proxy = replace.call(single);
        return proxy != null
            && proxy.getClass().getName().equals("scala.runtime.ModuleSerializationProxy");
      }
      return resolve != null
          && !Reflection.hasStreamMethods(type)
          && (single instanceof Enumeration || holdsOnlyConstants(type))
          && resolve.call(new Allocator(type).get()) == single;
    } catch (Exception unusual) {
      return false;
    }
  }

  /** Whether all written fields are primitives or strings, which cannot fail or have an effect. */
  private static boolean holdsOnlyConstants(Class<?> type) {
    for (Class<?> owner : Reflection.serialOwners(type)) {
      for (Field field : Reflection.declaredFields(owner)) {
        Class<?> held = field.getType();
        if (!Reflection.isTransient(field) && !held.isPrimitive() && held != String.class) {
          return false;
        }
      }
    }
    return true;
  }

  record SingletonLayout(Object single) implements Layout {
    @Override
    public void write(Object value, Encoder out) {}

    @Override
    public Object read(Decoder in) {
      return single;
    }

    @Override
    public boolean takesNumber() {
      return false;
    }
  }

  private record EnumerationLayout() implements Layout {
    @Override
    public void write(Object value, Encoder out) {
      out.writeSigned(((Enumeration.Value) value).id());
      out.write(((Enumeration.Value) value).scala$Enumeration$$outerEnum());
    }

    @Override
    public @Nullable Object read(Decoder in) {
      int number = in.remember(null);
      int id = (int) in.readSigned();
      return in.replace(number, Unchecked.<Enumeration>cast(in.read()).apply(id));
    }
  }

  private record NumberPairLayout(NumberPair form) implements Layout {
    @Override
    public void write(Object value, Encoder out) {
      writeHalf(form.first((Tuple2<?, ?>) value), form.isFirstDouble(), out);
      writeHalf(form.second((Tuple2<?, ?>) value), form.isSecondDouble(), out);
    }

    private static void writeHalf(long half, boolean isDouble, Encoder out) {
      if (isDouble) {
        out.writeLong(half);
      } else {
        out.writeSigned(half);
      }
    }

    @Override
    public Object read(Decoder in) {
      long first = form.isFirstDouble() ? in.readLong() : in.readSigned();
      return in.remembered(
          form.make(first, form.isSecondDouble() ? in.readLong() : in.readSigned()));
    }
  }

  private record ElementsLayout(CollectionForm form) implements Layout {
    @Override
    public void write(Object value, Encoder out) {
      int size = CollectionForm.size(value);
      out.writeUnsigned(size);
      Iterator<?> elements = CollectionForm.elements(value);
      for (int index = 0; index < size; index++) {
        Object element = elements.next();
        if (form == CollectionForm.HASH_MAP) {
          out.write(((Tuple2<?, ?>) element)._1());
          out.write(((Tuple2<?, ?>) element)._2());
        } else {
          out.write(element);
        }
      }
    }

    @Override
    public @Nullable Object read(Decoder in) {
      int number = in.remember(Unfinished.COLLECTION);
      @Nullable Object[] elements = new Object[in.readLength()];
      for (int index = 0; index < elements.length; index++) {
        Object first = in.read();
        elements[index] = form == CollectionForm.HASH_MAP ? new Tuple2<>(first, in.read()) : first;
      }
      return in.replace(number, form.build(elements));
    }
  }
}
