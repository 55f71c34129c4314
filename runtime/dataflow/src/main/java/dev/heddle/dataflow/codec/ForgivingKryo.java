package dev.heddle.dataflow.codec;

import com.esotericsoftware.kryo.ClassResolver;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.MapSerializer;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import com.twitter.chill.AllScalaRegistrar;
import com.twitter.chill.KryoBase;
import com.twitter.chill.ScalaTupleSerialization;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Modifier;
import java.text.SimpleDateFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * A Kryo with the serializers that Spark gives one, except where those would fail on a value or
 * damage it. Not thread-safe.
 */
@SuppressWarnings("rawtypes") // Kryo's signatures.
abstract class ForgivingKryo extends KryoBase {
  /** Spark's serializers for these drop a part of their state, such as flags or a comparator. */
  private static final Set<Class<?>> DAMAGED_BY_KRYO =
      Set.of(
          Pattern.class,
          SimpleDateFormat.class,
          Locale.class,
          ConcurrentSkipListMap.class,
          ConcurrentSkipListSet.class,
          PriorityBlockingQueue.class);

  ForgivingKryo(ClassResolver classes) {
    super(classes, new MapReferenceResolver());
    setInstantiatorStrategy(new StdInstantiatorStrategy());
  }

  /** The serializer that writes an object by the JDK's rules. */
  abstract Serializer<?> byCodec();

  /** Must be called after the program's own registrations. */
  final void registerSparksSerializers() {
    if (List.class.getModule().isOpen("java.util", KryoBase.class.getModule())) {
      new AllScalaRegistrar().apply(this);
    } else {
      // Without spark-submit's options, chill's other serializers cannot load.
      ScalaTupleSerialization.register().apply(this);
    }
    for (Class<?> type : DAMAGED_BY_KRYO) {
      Registration known = getClassResolver().getRegistration(type);
      if (known == null || known.getSerializer().getClass().getName().startsWith("com.twitter.")) {
        register(type, byCodec());
      }
    }
    // Kryo looks up the serializers of lambdas and proxies under these two classes.
    register(ClosureSerializer.Closure.class, byCodec());
    register(InvocationHandler.class, byCodec());
  }

  /**
   * Hands back to the codec the classes that Kryo would fail on or damage, unless the program has
   * chosen a serializer for them.
   */
  @Override
  public Serializer<?> getDefaultSerializer(Class type) {
    if (AvroSerializer.takes(type)) {
      return new AvroSerializer(type.getClassLoader());
    }
    if (EngineClasses.followsTheJdk(type)) {
      return byCodec();
    }
    boolean serializable = Serializable.class.isAssignableFrom(type);
    Serializer<?> usual;
    try {
      usual = super.getDefaultSerializer(type);
    } catch (IllegalArgumentException e) {
      // Kryo cannot reach the fields of a record, nor of a JDK class that is closed to reflection.
      if (type.isRecord() || !everyField(type, Field::trySetAccessible)) {
        return byCodec();
      }
      throw e;
    }
    Class<?> kind = usual.getClass();
    if (kind == FieldSerializer.class) {

      boolean needsHooks =
          serializable && (Reflection.isStandard(type) ? hasHooks(type) : isGuardedSingleton(type));
      return type.isRecord() || needsHooks ? byCodec() : usual;
    }
    if ((kind == CollectionSerializer.class || kind == MapSerializer.class) && !canBeFilled(type)) {
      return serializable || type.isRecord() ? byCodec() : newDefaultSerializer(type);
    }
    return DAMAGED_BY_KRYO.contains(type) && kind.getName().startsWith("com.esotericsoftware.")
        ? byCodec()
        : usual;
  }

  /** Skips a constructor that throws, if every field is about to be copied anyway. */
  @Override
  public ObjectInstantiator<Object> newInstantiator(Class type) {
    ObjectInstantiator<Object> usual = super.newInstantiator(type);
    if (getSerializer(type).getClass() != FieldSerializer.class
        || !everyField(type, field -> !Reflection.isTransient(field))) {
      return usual;
    }
    ObjectInstantiator<?> bare = new StdInstantiatorStrategy().newInstantiatorOf((Class<?>) type);
    return new ObjectInstantiator<>() {
      private volatile boolean refuses;

      @Override
      public Object newInstance() {
        try {
          return refuses ? bare.newInstance() : usual.newInstance();
        } catch (Exception refusal) {
          refuses = true;
          return bare.newInstance();
        }
      }
    };
  }

  /** Whether the class refuses a second instance, and has a {@code readResolve} to give its own. */
  private boolean isGuardedSingleton(Class<?> type) {
    if (Reflection.hook(type, "readResolve") == null || Modifier.isAbstract(type.getModifiers())) {
      return false;
    }
    try {
      super.newInstantiator(type).newInstance();
      return false;
    } catch (Exception refusal) {
      return true;
    }
  }

  private static boolean everyField(Class<?> type, Predicate<Field> test) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : Reflection.declaredFields(owner)) {
        if (!test.test(field)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean hasHooks(Class<?> type) {
    return Reflection.hasStreamMethods(type)
        || Reflection.hook(type, "writeReplace") != null
        || Reflection.hook(type, "readResolve") != null;
  }

  /** Kryo makes an empty collection and adds to it, which takes a constructor. */
  private static boolean canBeFilled(Class<?> type) {
    boolean jdk = Reflection.isInJdk(type);
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0) {
        return !jdk || Modifier.isPublic(constructor.getModifiers());
      }
    }
    return Modifier.isAbstract(type.getModifiers());
  }
}
