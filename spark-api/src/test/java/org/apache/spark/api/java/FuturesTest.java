package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.Test;

class FuturesTest extends LocalContext {
  private static final CountDownLatch RELEASED = new CountDownLatch(1);

  @Test
  void pendingActionsNeedNoThreads() throws Exception {
    JavaRDD<Integer> held = numbers(2, 1).filter(number -> RELEASED.await(1, TimeUnit.DAYS));
    int before = Thread.getAllStackTraces().size();
    List<JavaFutureAction<List<Integer>>> pending = new ArrayList<>();
    for (int pair = 0; pair < 1000; pair++) {
      pending.add(held.collectAsync());
      pending.add(held.takeAsync(2));
    }
    assertThat(Thread.getAllStackTraces()).hasSizeLessThan(before + 50);
    assertThat(pending).noneMatch(JavaFutureAction::isDone);
    RELEASED.countDown();
    for (JavaFutureAction<List<Integer>> action : pending) {
      assertThat(action.get()).containsExactly(0, 1);
    }
  }

  @Test
  void stoppingTheContextFailsWhatIsPending() {
    JavaFutureAction<Void> endless =
        numbers(1, 1)
            .foreachAsync(
                number -> {
                  while (!TaskContext.get().isInterrupted()) {
                    Thread.sleep(5);
                  }
                });
    assertThatThrownBy(() -> endless.get(1, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    context.stop();
    assertThatThrownBy(endless::get)
        .isInstanceOf(ExecutionException.class)
        .cause()
        .hasMessageContaining("shut down");
  }
}
