package dev.heddle.master.yarn;

import static dev.heddle.master.yarn.FakeResourceManager.Fault.ANSWER_LOST;
import static dev.heddle.master.yarn.FakeResourceManager.Fault.APPLICATION_KILLED;
import static dev.heddle.master.yarn.FakeResourceManager.Fault.CALL_LOST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Hosts are loopback addresses, so that finding their racks looks up no name. */
class ContainerPoolTest implements ContainerPool.Tenant {
  private static final String ONE = "127.0.0.1";
  private static final String OTHER = "127.0.0.2";

  private final Settings settings =
      new Settings(Map.of("spark.yarn.scheduler.heartbeat.interval-ms", "10"));
  private final FakeResourceManager manager = new FakeResourceManager();
  private final List<String> heard = new CopyOnWriteArrayList<>();
  private ContainerPool pool;

  @BeforeEach
  void askForTwo() throws IOException {
    pool = ContainerPool.register(manager.link(settings), settings);
    pool.request(settings, 2);
    awaitAsks(Map.of("*", 2));
  }

  @AfterEach
  void stop() throws IOException {
    try (manager) {
      pool.unregister(FinalApplicationStatus.SUCCEEDED, "");
    }
  }

  private void awaitAsks(Map<String, Integer> expected) {
    await().untilAsserted(() -> assertThat(manager.asked()).isEqualTo(expected));
  }

  private void awaitHeard(String... expected) {
    await().untilAsserted(() -> assertThat(heard).containsExactly(expected));
  }

  @Test
  void failedCallsLoseNoGrantCompletionOrRelease() {
    pool.attach(this);
    ContainerId ending = manager.grant(ONE);
    ContainerId unwanted = manager.grant(ONE);
    awaitHeard("granted 1", "granted 2");
    synchronized (manager) {
      manager.complete(ending);
      manager.fail(() -> pool.release(unwanted), ANSWER_LOST, CALL_LOST, CALL_LOST, ANSWER_LOST);
    }
    awaitAsks(Map.of("*", 2));
    synchronized (manager) {
      manager.grant(ONE);
      manager.fail(() -> {}, ANSWER_LOST, ANSWER_LOST, ANSWER_LOST, ANSWER_LOST);
    }

    awaitHeard("granted 1", "granted 2", "ended 1", "granted 3");
    awaitAsks(Map.of("*", 1));
    assertThat(manager.released()).containsExactly(unwanted);
  }

  @Test
  void theTrackingAddressOutlivesALostCall() throws Exception {
    try (FakeResourceManager other = new FakeResourceManager()) {
      ResourceManagerLink link = other.link(settings);
      link.register();
      link.track("http://localhost:4040");
      other.fail(() -> {}, CALL_LOST);
      link.allocate(heard::add);
      link.unregister(FinalApplicationStatus.SUCCEEDED, "");
      assertThat(other.trackingAddress()).isEqualTo("http://localhost:4040");
    }
  }

  @Test
  void theFifthFailedCallInARowEndsTheApplication() {
    pool.attach(this);
    manager.fail(() -> {}, CALL_LOST, CALL_LOST, CALL_LOST, CALL_LOST, ANSWER_LOST, CALL_LOST);
    await().until(() -> !heard.isEmpty());
    assertThat(heard.get(0)).contains("YARN stopped serving the application", "ANSWER_LOST");
    assertThat(manager.faultsLeft()).isOne();
  }

  @Test
  void aKilledApplicationDoesNotCallAgain() {
    pool.attach(this);
    manager.fail(() -> {}, APPLICATION_KILLED);
    await().until(() -> !heard.isEmpty());
    assertThat(heard.get(0)).contains("The attempt does not exist");
  }

  @Test
  void aGrantOnAHostThatTheProgramExcludesLaterIsGivenBack() {
    ContainerId early = manager.grant(ONE);
    awaitAsks(Map.of("*", 1));
    pool.request(settings.with(YarnSettings.EXCLUDED_NODES, ONE), 2);
    pool.attach(this);
    awaitAsks(Map.of("*", 2));
    manager.grant(OTHER);

    awaitHeard("granted 2");
    assertThat(manager.blacklist()).containsExactly(ONE);
    assertThat(manager.released()).containsExactly(early);
  }

  @Test
  void ofThreeNodesOnlyTheLastOnWhichALaunchFailedIsAvoided() {
    pool.launchFailed(ONE);
    await().until(() -> manager.blacklist().equals(Set.of(ONE)));
    pool.launchFailed(OTHER);
    await().until(() -> manager.blacklist().equals(Set.of(OTHER)));
  }

  @Test
  void openRequestsNameTheInputsHostsUntilThoseGiveNothing() {
    pool.attach(this);
    pool.prefer(new InputHosts(Map.of(ONE, 5, OTHER, 5)));
    awaitAsks(Map.of("*", 2, ONE, 1, OTHER, 1));
    manager.grant(ONE);
    awaitAsks(Map.of("*", 1, OTHER, 1));
    awaitAsks(Map.of("*", 1));
  }

  @Override
  public void granted(Container container) {
    heard.add("granted " + container.getId().getContainerId());
  }

  @Override
  public void ended(ContainerStatus status) {
    heard.add("ended " + status.getContainerId().getContainerId());
  }

  @Override
  public void draining(ContainerId container, boolean draining) {}

  @Override
  public void waiting(String explanation) {}

  @Override
  public void failed(String message) {
    heard.add(message);
  }
}
