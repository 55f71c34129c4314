package dev.heddle.driver.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class EventBusTest {
  private final EventBus bus = new EventBus();
  private final List<Event> heard = new ArrayList<>();

  @Test
  void aLateListenerHearsOfTheApplicationAndItsLiveExecutors() throws InterruptedException {
    Event survivor = new Event.ExecutorAdded(0, "2", "host", 1);
    Event start = new Event.ApplicationStarted(0, "application", null, Map.of());
    bus.post(new Event.ExecutorAdded(0, "1", "host", 1));
    bus.post(survivor);
    bus.post(start);
    bus.post(new Event.ExecutorRemoved(0, "1", "lost"));
    bus.addListener(heard::add);
    bus.close();
    assertThat(heard).containsExactly(start, survivor);
  }

  @Test
  void aStuckListenerCostsTaskEventsAndNeverBlocksThePoster() throws InterruptedException {
    CompletableFuture<Void> released = new CompletableFuture<>();
    bus.addListener(event -> released.join());
    bus.addListener(heard::add);
    for (int posted = 0; posted < 550_000; posted++) {
      bus.post(new Event.TaskStarted(0, null));
      bus.flush();
    }
    for (int posted = 0; posted < 150_000; posted++) {
      bus.post(new Event.JobEnded(0, 1, null, () -> null));
    }
    bus.postNow(new Event.Posted(0, "a result depends on it", () -> null));
    assertThat(bus.awaitQuiet(1)).isFalse();
    released.complete(null);
    bus.close();
    assertThat(heard).hasSize(600_001).last().isInstanceOf(Event.Posted.class);
    assertThat(heard.get(500_000)).isInstanceOf(Event.JobEnded.class);
  }

  @Test
  void aListenerThatCanWaitStillHearsAndIsSparedTasks() throws InterruptedException {
    CompletableFuture<Event> first = new CompletableFuture<>();
    bus.addListener(
        new EventListener() {
          @Override
          public void onEvent(Event event) {
            first.complete(event);
          }

          @Override
          public boolean wantsTasks() {
            return false;
          }

          @Override
          public boolean isPrompt() {
            return false;
          }
        });
    Event end = new Event.JobEnded(0, 1, null, () -> null);
    bus.post(new Event.TaskStarted(0, null));
    bus.post(end);
    bus.flush();
    assertThat(first).succeedsWithin(Duration.ofMinutes(1)).isSameAs(end);
    bus.close();
  }

  @Test
  void aListenerThatThrowsDoesNotDisturbOthers() throws InterruptedException {
    bus.addListener(
        event -> {
          throw new IllegalStateException("broken listener");
        });
    bus.addListener(heard::add);
    bus.post(new Event.JobEnded(0, 1, null, () -> null));
    bus.close();
    assertThat(heard).hasSize(1);
  }
}
