package dev.heddle.master.yarn;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvoidedHostsTest {
  private static final String EXCLUDED = "spark.yarn.exclude.nodes";

  private static AvoidedHosts afterThreeFailures(String key, String value) {
    AvoidedHosts hosts = new AvoidedHosts();
    hosts.follow(new Settings(Map.of(key, value)));
    List.of("a", "b", "c").forEach(host -> hosts.launchFailed(host, 0));
    return hosts;
  }

  @ParameterizedTest
  @CsvSource({
    "0, '', ''",
    "2, '', ''",
    "3, '', c",
    "5, '', bc",
    "9, '', abc",
    "3, x, x",
    "4, x, cx"
  })
  void mostNodesStayUsable(int nodes, String excluded, String avoided) {
    assertThat(String.join("", afterThreeFailures(EXCLUDED, excluded).at(0, nodes, 0, 1)))
        .isEqualTo(avoided);
  }

  @Test
  void aFailureIsForgottenAfterAnHour() {
    AvoidedHosts hosts = afterThreeFailures(EXCLUDED, "");
    hosts.launchFailed("a", MINUTES.toNanos(30));
    assertThat(hosts.at(MINUTES.toNanos(61), 100, 0, 1)).containsExactly("a");
  }

  @Test
  void anApplicationThatGetsNoContainerTriesTheFailedHostsAgain() {
    AvoidedHosts hosts = afterThreeFailures(EXCLUDED, "x");
    hosts.excludeForDriver(Set.of("y"));
    assertThat(hosts.at(SECONDS.toNanos(100), 100, 0, 1)).hasSize(5);
    assertThat(hosts.at(SECONDS.toNanos(129), 100, 1, 0)).hasSize(5);
    assertThat(hosts.at(SECONDS.toNanos(130), 100, 1, 0)).containsExactly("x", "y");
  }

  @Test
  void anApplicationThatLacksSomeContainersTriesEachFailedHostOnceMore() {
    AvoidedHosts hosts = afterThreeFailures(EXCLUDED, "");
    assertThat(hosts.at(SECONDS.toNanos(30), 100, 1, 1)).isEmpty();
    hosts.launchFailed("a", SECONDS.toNanos(31));
    assertThat(hosts.at(SECONDS.toNanos(300), 100, 1, 1)).containsExactly("a");
    assertThat(hosts.at(SECONDS.toNanos(301), 100, 2, 0)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "2, 30, true, true",
    "2, 29, true, false",
    "2, 30, false, false",
    "3, 30, true, false",
    "0, 30, true, false"
  })
  void onlyAStarvingApplicationThatExcludesEveryNodeGivesUp(
      int nodes, int seconds, boolean starving, boolean givesUp) {
    AvoidedHosts hosts = afterThreeFailures(EXCLUDED, "x");
    hosts.excludeForDriver(Set.of("y"));
    hosts.at(SECONDS.toNanos(seconds), nodes, starving ? 1 : 0, 0);
    assertThat(hosts.leaveNoNode(SECONDS.toNanos(seconds), nodes)).isEqualTo(givesUp);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.yarn.executor.launch.excludeOnFailure.enabled",
        "spark.yarn.blacklist.executor.launch.blacklisting.enabled"
      })
  void aSiteMayTurnItOff(String key) {
    assertThat(afterThreeFailures(key, "false").at(0, 100, 0, 1)).isEmpty();
  }
}
