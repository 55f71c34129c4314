package dev.heddle.dataflow.codec;

import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import dev.heddle.bootstrap.loading.StandIns;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import scala.Tuple2;

/**
 * Chooses the layout of a class when {@code spark.serializer} is Kryo, by asking a Kryo that is set
 * up as Spark's is. If that Kryo would only do what one of the faster layouts does, the class gets
 * that layout. Otherwise Kryo writes the class. Thread-safe.
 */
final class KryoRules {
  /** The prefix of an {@link Outline}'s form if these rules, not the JDK's, chose the layout. */
  static final String FORM = "Kryo's";

  private static final List<String> STOCK_SERIALIZERS =
      List.of(
          "com.esotericsoftware.kryo.serializers.Default",
          "com.esotericsoftware.kryo.serializers.TimeSerializers",
          "com.esotericsoftware.kryo.serializers.CollectionSerializer",
          "com.esotericsoftware.kryo.serializers.MapSerializer",
          "com.twitter.chill.Tuple2Serializer",
          "com.twitter.chill.java.");

  private static final int PLACES = 256;

  /** Keeps the pool's places on different cache lines. */
  private static final int SPACING = 16;

  private final Codec codec;
  private final KryoSettings settings;

  /** The pool. Each thread tries its own place first, since it may borrow for every record. */
  private final AtomicReferenceArray<@Nullable KryoBridge> idle =
      new AtomicReferenceArray<>(PLACES * SPACING);

  /** A Kryo that is only asked which serializer a class gets. Made lazily: many jobs need none. */
  private @Nullable KryoBridge model;

  private volatile @Nullable Habits habits;

  private record Habits(boolean keepsReferences, boolean leavesCommonTypes) {}

  KryoRules(Codec codec, KryoSettings settings) {
    this.codec = codec;
    this.settings = settings;
    this.habits =
        settings.registrators().isEmpty() ? new Habits(settings.referenceTracking(), true) : null;
  }

  KryoSettings settings() {
    return settings;
  }

  boolean keepsReferences() {
    return habits().keepsReferences();
  }

  /** False if a registrator has its own serializer for strings, pairs or the common numbers. */
  boolean leavesCommonTypes() {
    return habits().leavesCommonTypes();
  }

  private Habits habits() {
    Habits known = habits;
    return known != null ? known : findHabits();
  }

  private synchronized Habits findHabits() {
    boolean stock = true;
    for (Class<?> type :
        List.of(String.class, Long.class, Integer.class, Double.class, Tuple2.class)) {
      stock &= isStock(type);
    }
    Habits found = new Habits(model().getReferences(), stock);
    habits = found;
    return found;
  }

  private KryoBridge model() {
    model = model == null ? new KryoBridge(codec, settings) : model;
    return model;
  }

  private boolean isStock(Class<?> type) {
    String name = model().getSerializer(type).getClass().getName();
    return !name.endsWith("KryoSerializableSerializer")
        && STOCK_SERIALIZERS.stream().anyMatch(name::startsWith);
  }

  /** Unless {@code direct} is true, the encodings of {@link ScalaLayouts} are not used. */
  synchronized KnownClass describe(Class<?> type, boolean direct) {
    ValueType row = ValueType.ofClass(type);
    boolean asSparkLeftIt = settings.registrators().isEmpty();
    if (row != null && (asSparkLeftIt || isStock(type))) {
      return Layouts.direct(row, true);
    }
    if (asSparkLeftIt && (type.isArray() || type.isHidden() || EngineClasses.followsTheJdk(type))) {
      return codec.describeGenerally(type);
    }
    Registration registration = model().getRegistration(type);
    Serializer<?> serializer = registration.getSerializer();
    KnownClass scala = direct && !isUnregistered(registration) ? ofScala(type, serializer) : null;
    if (scala != null) {
      return scala;
    }
    if (serializer instanceof KryoBridge.ByCodec) {
      return codec.describeGenerally(type);
    }
    if (isUnregistered(registration)) {
      return KnownClass.of(type, FORM + " refusal", Tags.KRYO, new Unregistered(), null);
    }
    if ((type.isArray() || Enum.class.isAssignableFrom(type)) && isStock(type)) {
      return codec.describeGenerally(type);
    }
    if (serializer.getClass() != FieldSerializer.class) {
      return KnownClass.of(type, FORM + " own form", Tags.KRYO, layout(List.of()), null);
    }
    return ofFields(type, (FieldSerializer<?>) serializer, registration);
  }

  private static @Nullable KnownClass ofScala(Class<?> type, Serializer<?> serializer) {
    if (serializer instanceof KryoBridge.ByCodec) {
      return ScalaLayouts.describe(type, false);
    }
    return serializer.getClass().getName().startsWith("com.twitter.chill.")
        ? ScalaLayouts.describe(type, true)
        : null;
  }

  /** Kryo's copy by fields runs the constructor, sets the fields, and calls no hook. */
  private KnownClass ofFields(
      Class<?> type, FieldSerializer<?> serializer, Registration registration) {
    boolean plain =
        !Modifier.isAbstract(type.getModifiers()) && !serializer.getSerializeTransient();
    List<Field> copied = new ArrayList<>();
    for (FieldSerializer.CachedField<?> field : serializer.getFields()) {
      plain &= field.getSerializer() == null;
      copied.add(field.getField());
    }
    Fields fields = Fields.of(copied);
    if (!plain) {
      return KnownClass.of(
          type, FORM + " own form", Tags.KRYO, layout(List.of(fields.members())), null);
    }
    ObjectInstantiator<?> instantiator =
        registration.getInstantiator() == null
            ? model().newInstantiator(type)
            : registration.getInstantiator();
    Layout layout = new FieldLayout(instantiator::newInstance, fields, null);
    return KnownClass.of(type, FORM + " fields", Tags.OBJECT, layout, null);
  }

  /** Spark registers many of the JDK's, Scala's and its own classes, so those are let through. */
  private boolean isUnregistered(Registration registration) {
    Class<?> type = registration.getType();
    return model().requiresRegistration()
        && registration.getId() == DefaultClassResolver.NAME
        && !(registration.getSerializer() instanceof AvroSerializer)
        && !type.isArray()
        && !Reflection.isInJdk(type)
        && !StandIns.comesWithSpark(type.getName())
        && !EngineClasses.contains(type);
  }

  Layout layout(List<List<String>> members) {
    return new ByKryo(members);
  }

  private KryoBridge borrow() {
    for (int step = 0; step < PLACES; step++) {
      KryoBridge kryo = idle.getAndSet(place(step), null);
      if (kryo != null) {
        return kryo;
      }
    }
    return new KryoBridge(codec, settings);
  }

  private void giveBack(KryoBridge kryo) {
    KryoBridge released = kryo.released();
    for (int step = 0; step < PLACES; step++) {
      if (idle.compareAndSet(place(step), null, released)) {
        return;
      }
    }
  }

  private static int place(int step) {
    return Math.floorMod(Thread.currentThread().getId() + step, PLACES) * SPACING;
  }

  /** A Kryo that threw is not returned to the pool: its state is unknown. */
  private final class ByKryo implements Layout {
    private final List<List<String>> members;

    ByKryo(List<List<String>> members) {
      this.members = members;
    }

    @Override
    public void write(Object value, Encoder out) {
      KryoBridge outer = out.kryo;
      KryoBridge kryo = outer == null ? borrow() : outer;
      out.kryo = kryo;
      try {
        kryo.write(value, out);
      } finally {
        out.kryo = outer;
      }
      if (outer == null) {
        giveBack(kryo);
      }
    }

    @Override
    public @Nullable Object read(Decoder in) {
      KryoBridge outer = in.kryo;
      KryoBridge kryo = outer == null ? borrow() : outer;
      in.kryo = kryo;
      Object value;
      try {
        value = kryo.read(in);
      } finally {
        in.kryo = outer;
      }
      if (outer == null) {
        giveBack(kryo);
      }
      return value;
    }

    /** Kryo numbers the object itself. */
    @Override
    public boolean takesNumber() {
      return false;
    }

    @Override
    public List<List<String>> members() {
      return members;
    }
  }

  private record Unregistered() implements Layout {
    @Override
    public void write(Object value, Encoder out) {
      throw new IllegalArgumentException(
          "Class is not registered: "
              + value.getClass().getName()
              + ". Register it, or unset spark.kryo.registrationRequired.");
    }

    @Override
    public Object read(Decoder in) {
      throw new IllegalStateException("An unregistered class is never written");
    }
  }
}
