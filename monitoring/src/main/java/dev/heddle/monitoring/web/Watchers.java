package dev.heddle.monitoring.web;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;

/**
 * The open pages, each of which keeps a request waiting for the application's final state. So the
 * driver need not wait for a page to poll before it exits, and background tabs get the state too. A
 * waiting request takes no thread. Thread-safe.
 */
final class Watchers {
  /** After this the page must ask again, so that no proxy or browser runs out of connections. */
  private static final long HOLD_MILLIS = 10_000;

  private static final long RETURN_MILLIS = 500;
  private static final long DELIVERY_MILLIS = 2000;
  private static final int MOST = 100;

  private final Executor threads;
  private final Set<HttpExchange> waiting = new HashSet<>();

  /** When the page that was last told to ask again should have done so. */
  private volatile long returnTime;

  Watchers(Executor threads) {
    this.threads = threads;
  }

  /**
   * Holds the request, unless too many are waiting. {@code notYet} answers it if the wait times
   * out.
   */
  synchronized boolean hold(HttpExchange request, HttpHandler notYet) {
    if (waiting.size() == MOST) {
      return false;
    }
    waiting.add(request);
    CompletableFuture.delayedExecutor(HOLD_MILLIS, MILLISECONDS, threads)
        .execute(() -> release(request, notYet));
    return true;
  }

  private void release(HttpExchange request, HttpHandler notYet) {
    synchronized (this) {
      if (!waiting.remove(request)) {
        return;
      }
      returnTime = System.currentTimeMillis() + RETURN_MILLIS;
    }
    answer(request, notYet);
  }

  synchronized boolean arePresent() {
    return !waiting.isEmpty() || System.currentTimeMillis() < returnTime;
  }

  /** Answers all waiting requests. A page that does not read its answer is soon given up. */
  void dismiss(HttpHandler reply) {
    long untilReturn = Math.min(RETURN_MILLIS, returnTime - System.currentTimeMillis());
    Uninterruptibles.sleepUninterruptibly(untilReturn, MILLISECONDS);
    List<HttpExchange> requests;
    synchronized (this) {
      requests = List.copyOf(waiting);
      waiting.clear();
    }
    CountDownLatch answered = new CountDownLatch(requests.size());
    for (HttpExchange request : requests) {
      threads.execute(
          () -> {
            answer(request, reply);
            answered.countDown();
          });
    }
    boolean unused = Uninterruptibles.awaitUninterruptibly(answered, DELIVERY_MILLIS, MILLISECONDS);
  }

  private static void answer(HttpExchange request, HttpHandler reply) {
    try (request) {
      reply.handle(request);
    } catch (IOException gone) {
      // The page has been closed.
    }
  }
}
