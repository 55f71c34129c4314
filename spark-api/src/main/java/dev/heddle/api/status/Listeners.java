package dev.heddle.api.status;

import dev.heddle.bootstrap.settings.ApiSettings;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventBus;
import dev.heddle.types.language.Unchecked;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.jspecify.annotations.Nullable;

/** A context's Spark listeners. Thread-safe. */
public final class Listeners {
  /** The queue of a program's listeners, and of those that tell {@code QueryExecutionListener}s. */
  public static final String SHARED = "shared";

  private final SparkContext context;
  private final Map<String, ListenerQueue> queues = new ConcurrentHashMap<>();
  private @Nullable ListenerBridge bridge;

  public Listeners(SparkContext context) {
    this.context = context;
  }

  private EventBus bus() {
    return context.application().driver().events();
  }

  /** The listener hears only of what happens from now on. */
  public void add(SparkListenerInterface listener) {
    add(listener, SHARED, false);
  }

  /** SQL's own record of queries is spared the details that it does not read. */
  public void add(SparkListenerInterface listener, String queue, boolean isSqlStatus) {
    join(List.of(listener), queue, isSqlStatus, false);
  }

  private synchronized void join(
      List<SparkListenerInterface> listeners,
      String queueName,
      boolean isSqlStatus,
      boolean fromTheStart) {
    if (listeners.isEmpty() || context.isStopped()) {
      return;
    }
    ListenerQueue queue =
        queues.computeIfAbsent(
            queueName, name -> new ListenerQueue(name, context.application().loader()));
    List<Audience.Member> newcomers =
        listeners.stream()
            .map(listener -> new Audience.Member(listener, queue, isSqlStatus))
            .toList();
    List<Audience.Member> members = members();
    members.addAll(newcomers);
    change(members, fromTheStart ? newcomers : List.of());
  }

  /** The listener still hears of what has happened until now. */
  public synchronized void remove(SparkListenerInterface listener) {
    List<Audience.Member> members = members();
    if (members.removeIf(member -> member.listener() == listener)) {
      change(members, List.of());
    }
  }

  private synchronized List<Audience.Member> members() {
    return new ArrayList<>(bridge == null ? List.of() : bridge.expected().members());
  }

  public List<SparkListenerInterface> all() {
    return members().stream().map(Audience.Member::listener).toList();
  }

  private void change(List<Audience.Member> members, List<Audience.Member> briefed) {
    if (bridge == null) {
      bridge = new ListenerBridge(context, queues.values());
      bus().addListener(bridge);
    }
    ListenerBridge attached = bridge;
    Audience next = Audience.of(members);
    Audience newcomers = Audience.of(briefed);
    List<Event> briefing = new ArrayList<>();
    if (newcomers.heard().contains(Callback.ENVIRONMENT_UPDATE)) {
      briefing.add(environment());
    }
    bus()
        .interpose(
            () -> attached.expect(next),
            present -> {
              Thread.currentThread().setContextClassLoader(context.application().loader());
              if (!briefed.isEmpty()) {
                briefing.addAll(present);
                attached.brief(newcomers, briefing);
              }
              attached.admit(next);
            });
  }

  /** The job whose start the listener on this thread is being told of, though it may have ended. */
  public static Event.@Nullable JobStarted jobBeingAnnounced() {
    return ListenerQueue.beingHeard() instanceof Event.JobStarted started ? started : null;
  }

  /** Adds the listeners that {@code spark.extraListeners} names. */
  public void addConfigured() {
    List<SparkListenerInterface> configured = new ArrayList<>();
    for (String name : context.application().settings().get(ApiSettings.LISTENERS)) {
      try {
        configured.add(
            create(
                Class.forName(name, true, context.application().loader())
                    .asSubclass(SparkListenerInterface.class)));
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
    join(configured, SHARED, false, true);
  }

  /** Tells of the settings, files and jars as they are now. */
  public void postEnvironment() {
    bus().postNow(environment());
  }

  private Event.Posted environment() {
    return new Event.Posted(
        System.currentTimeMillis(), new ApplicationEvents(context).environment(), () -> null);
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
