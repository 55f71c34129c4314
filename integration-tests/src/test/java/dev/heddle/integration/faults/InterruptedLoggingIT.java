package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.apache.logging.log4j.LogManager;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;

/** Log4j starts when it is first needed, which may be on the thread of a killed task. */
class InterruptedLoggingIT {
  @Test
  void aKilledTaskMayBeTheFirstToLog() {
    Result result = Submit.local().run(LogsOnceKilled.class);

    result.succeeded();
    assertThat(result.stderr()).contains("INFO Task: killed", "INFO Driver: still heard");
  }

  static final class LogsOnceKilled {
    private static final CountDownLatch STARTED = new CountDownLatch(1);
    private static final CountDownLatch LOGGED = new CountDownLatch(1);

    public static void main(String[] arguments) throws InterruptedException {
      try (JavaSparkContext context = new JavaSparkContext()) {
        context.setJobGroup("doomed", "waits to be killed", true);
        var job = context.parallelize(List.of(1), 1).foreachAsync(one -> logOnceKilled());
        STARTED.await();
        job.cancel(true);
        LOGGED.await();
        LogManager.getLogger("Driver").info("still heard");
      }
    }

    private static void logOnceKilled() {
      STARTED.countDown();
      while (!Thread.currentThread().isInterrupted()) {
        LockSupport.park();
      }
      try {
        LogManager.getLogger("Task").info("killed");
      } finally {
        LOGGED.countDown();
      }
    }
  }
}
