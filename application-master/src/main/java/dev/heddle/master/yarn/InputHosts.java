package dev.heddle.master.yarn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Where the input of the waiting tasks is, and so where further containers should be.
 *
 * @param tasks for each host, how many of the tasks have their input on it
 */
record InputHosts(Map<String, Integer> tasks) {
  static final InputHosts UNKNOWN = new InputHosts(Map.of());

  /** The most hosts that one request names: enough to give YARN a choice, but a small request. */
  private static final int HOSTS_AN_ASK = 3;

  /** Room for one more container on a host, with the tasks that each one there would then have. */
  private record Vacancy(String host, double tasksEach) {}

  /**
   * Returns the hosts that each new container may be on; none if any will do. A host is offered its
   * share of all containers, and no more than its tasks can fill.
   *
   * @param present how many containers each host has already
   */
  List<List<String>> place(int containers, int cores, Map<String, Integer> present) {
    double allTasks = tasks.values().stream().mapToLong(count -> count).sum();
    long allContainers = containers + present.values().stream().mapToLong(count -> count).sum();
    List<Vacancy> vacancies = new ArrayList<>();
    tasks.forEach(
        (host, count) -> {
          double due = Math.min(count * allContainers / allTasks, (double) count / cores);
          int there = present.getOrDefault(host, 0);
          for (int taken = there; taken < due && taken < there + containers; taken++) {
            vacancies.add(new Vacancy(host, count / (taken + 1.0)));
          }
        });
    // Sorted by name, so that the deal below does not give one container the same host twice.
    List<String> best =
        vacancies.stream()
            .sorted(Comparator.comparingDouble(Vacancy::tasksEach).reversed())
            .limit((long) HOSTS_AN_ASK * containers)
            .map(Vacancy::host)
            .sorted()
            .toList();
    List<List<String>> places = new ArrayList<>();
    for (int container = 0; container < containers; container++) {
      List<String> hosts = new ArrayList<>();
      for (int at = container; at < best.size(); at += containers) {
        hosts.add(best.get(at));
      }
      places.add(hosts);
    }
    return places;
  }
}
