package dev.heddle.master.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InputHostsTest {
  @Test
  void hostsShareTheContainersAsTheyShareTheInput() {
    InputHosts input = new InputHosts(Map.of("a", 300, "b", 100));
    assertThat(input.place(4, 1, Map.of()).toString()).isEqualTo("[[a], [a], [a], [b]]");
    assertThat(input.place(1, 1, Map.of("a", 3)).toString()).isEqualTo("[[b]]");
  }

  @Test
  void aHostIsOfferedNoMoreThanItsTasksCanFill() {
    assertThat(new InputHosts(Map.of("a", 5)).place(3, 4, Map.of()).toString())
        .isEqualTo("[[a], [a], []]");
  }

  @Test
  void ofManyHostsThoseWithMostInputAreNamed() {
    Map<String, Integer> tasks = new HashMap<>();
    for (int host = 1; host <= 1000; host++) {
      tasks.put("h" + host, host);
    }
    List<List<String>> places = new InputHosts(tasks).place(2, 1, Map.of());
    assertThat(places).allMatch(hosts -> hosts.size() == 3);
    assertThat(places.stream().flatMap(List::stream))
        .containsExactlyInAnyOrder("h995", "h996", "h997", "h998", "h999", "h1000");
  }
}
