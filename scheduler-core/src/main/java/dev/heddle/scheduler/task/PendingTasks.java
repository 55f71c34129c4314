package dev.heddle.scheduler.task;

import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.model.Locality;
import dev.heddle.scheduler.task.LocalityPolicy.Preference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of a stage that wait for a slot, indexed by the places they prefer. A task is listed
 * under each such place, and its other entries are dropped when they come up.
 */
final class PendingTasks {
  private record Stored(int index, Placement placement) {}

  private final LocalityPolicy policy;
  private final LongConsumer offerAgainAt;
  private final @Nullable Preference[] preferences;
  private final BitSet pending = new BitSet();
  private final BitSet indifferent = new BitSet();
  private final Map<Integer, ArrayDeque<Integer>> byExecutor = new HashMap<>();
  private final Map<String, ArrayDeque<Integer>> byHost = new HashMap<>();
  private final Map<String, ArrayDeque<Integer>> byRack = new HashMap<>();
  private final ArrayDeque<Integer> particular = new ArrayDeque<>();

  /** The tasks, by each host that stores their input, whether or not it has an executor. */
  private final Map<String, List<Stored>> byInputHost = new HashMap<>();

  /** Since when each executor has had a free slot and nothing that belongs on it. */
  private final Map<Integer, Long> starvedSince = new HashMap<>();

  /** No task without a preferred place has a lower index than this. */
  private int firstIndifferent;

  private int size;

  PendingTasks(int taskCount, LocalityPolicy policy, LongConsumer offerAgainAt) {
    this.policy = policy;
    this.offerAgainAt = offerAgainAt;
    this.preferences = new Preference[taskCount];
  }

  int size() {
    return size;
  }

  void add(int index, Placement placement) {
    size++;
    Stored task = new Stored(index, placement);
    for (String host : placement.hosts()) {
      byInputHost.computeIfAbsent(host, absent -> new ArrayList<>()).add(task);
    }
    file(index, placement);
  }

  /** A host has its first executor, which the tasks whose input it stores now prefer. */
  void hostAdded(String host) {
    for (Stored task : byInputHost.getOrDefault(host, List.of())) {
      if (waits(task)) {
        indifferent.clear(task.index());
        pending.clear(task.index());
        file(task.index(), task.placement());
      }
    }
  }

  /** Adds to each host's count the tasks whose input it stores. */
  void countByInputHost(Map<String, Integer> counts) {
    byInputHost.forEach(
        (host, tasks) -> {
          int count = (int) tasks.stream().filter(this::waits).count();
          if (count > 0) {
            counts.merge(host, count, Integer::sum);
          }
        });
  }

  private boolean waits(Stored task) {
    return pending.get(task.index()) || indifferent.get(task.index());
  }

  private void file(int index, Placement placement) {
    Preference preference = policy.resolve(placement);
    preferences[index] = preference;
    if (preference == null) {
      indifferent.set(index);
      firstIndifferent = Math.min(firstIndifferent, index);
      return;
    }
    pending.set(index);
    particular.add(index);
    list(index, preference.executors(), byExecutor);
    list(index, preference.hosts(), byHost);
    list(index, preference.racks(), byRack);
  }

  private static <P> void list(int index, Collection<P> places, Map<P, ArrayDeque<Integer>> lists) {
    for (P place : places) {
      lists.computeIfAbsent(place, absent -> new ArrayDeque<>()).add(index);
    }
  }

  /**
   * Takes the best task that the executor may run now.
   *
   * @param idle whether this is for a free slot, whose wait for nearer work then begins
   */
  Task.@Nullable Choice poll(RegisteredExecutor executor, boolean idle, long now) {
    if (particular.isEmpty()) {
      return pollIndifferent();
    }
    Task.Choice choice = poll(byExecutor.get(executor.id()), executor, idle, now);
    if (choice == null) {
      choice = poll(byHost.get(executor.host()), executor, idle, now);
    }
    if (choice == null) {
      choice = pollIndifferent();
    }
    if (choice == null) {
      choice = poll(byRack.get(executor.rack()), executor, idle, now);
    }
    return choice != null ? choice : poll(particular, executor, idle, now);
  }

  private Task.@Nullable Choice pollIndifferent() {
    int index = indifferent.nextSetBit(firstIndifferent);
    if (index < 0) {
      return null;
    }
    indifferent.clear(index);
    firstIndifferent = index + 1;
    size--;
    return new Task.Choice(index, Locality.PROCESS_LOCAL, false);
  }

  private Task.@Nullable Choice poll(
      @Nullable ArrayDeque<Integer> list, RegisteredExecutor executor, boolean idle, long now) {
    while (list != null && !list.isEmpty()) {
      int index = list.element();
      Preference preference = preferences[index];
      if (preference == null || !pending.get(index)) {
        list.remove();
        continue;
      }
      if (!hasWaitedFor(index, executor, idle, now)) {
        return null;
      }
      list.remove();
      pending.clear(index);
      size--;
      return new Task.Choice(index, preference.localityOn(executor), false);
    }
    return null;
  }

  /** Whether the executor has idled long enough to run a task, which need not be pending. */
  boolean hasWaitedFor(int index, RegisteredExecutor executor, boolean idle, long now) {
    Preference preference = preferences[index];
    long wait =
        preference == null ? 0 : policy.waitFor(preference, preference.localityOn(executor));
    if (wait == 0) {
      return true;
    }
    Long since = starvedSince.get(executor.id());
    if (since != null && now - since >= wait) {
      return true;
    }
    if (idle) {
      starvedSince.putIfAbsent(executor.id(), now);
      offerAgainAt.accept((since == null ? now : since) + wait);
    }
    return false;
  }
}
