package dev.heddle.api.status;

import dev.heddle.bootstrap.settings.ApiSettings;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventBus;
import dev.heddle.driver.events.EventListener;
import dev.heddle.types.language.Unchecked;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerInterface;

/** A context's Spark listeners. Thread-safe. */
public final class Listeners {
  private final SparkContext context;
  private final Map<SparkListenerInterface, EventListener> bridges = new IdentityHashMap<>();

  public Listeners(SparkContext context) {
    this.context = context;
  }

  /** It hears only of what happens from now on. */
  public void add(SparkListenerInterface listener) {
    add(listener, false);
  }

  private synchronized void add(SparkListenerInterface listener, boolean fromTheStart) {
    EventListener bridge =
        new ListenerBridge(listener, context, fromTheStart ? 0 : System.currentTimeMillis());
    if (bridges.putIfAbsent(listener, bridge) == null) {
      context.application().driver().addListener(bridge);
    }
  }

  public synchronized void remove(SparkListenerInterface listener) {
    EventListener bridge = bridges.remove(listener);
    if (bridge != null) {
      context.application().driver().removeListener(bridge);
    }
  }

  public void post(SparkListenerEvent event) {
    EventBus bus = context.application().driver().events();
    bus.post(new Event.Posted(System.currentTimeMillis(), event));
    bus.flush();
  }

  /** Adds those that {@code spark.extraListeners} names. */
  public void addConfigured() {
    for (String name : context.application().settings().get(ApiSettings.LISTENERS)) {
      try {
        add(
            create(
                Class.forName(name, true, context.application().loader())
                    .asSubclass(SparkListenerInterface.class)),
            true);
      } catch (ReflectiveOperationException | ClassCastException e) {
        Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
        throw Unchecked.rethrow(
            new SparkException(
                "Exception when registering SparkListener "
                    + name
                    + " ("
                    + cause
                    + "). Each class in spark.extraListeners must be a SparkListener on the class path, with a public constructor that takes a SparkConf or nothing.",
                cause));
      }
    }
  }

  private <L> L create(Class<L> type) throws ReflectiveOperationException {
    for (Constructor<?> constructor : type.getConstructors()) {
      if (Arrays.equals(constructor.getParameterTypes(), new Class<?>[] {SparkConf.class})) {
        return type.cast(constructor.newInstance(context.getConf()));
      }
    }
    return type.getConstructor().newInstance();
  }
}
