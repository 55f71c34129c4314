package dev.heddle.driver;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.dataflow.shuffle.PlacementCheck;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.protocol.wire.Answer;
import dev.heddle.protocol.wire.Question;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Answers the {@link PlacementCheck}s of tasks. That runs the program's code, so it has a thread of
 * its own for as long as there are questions.
 */
final class KeyJudge {
  private static final int IDLE_SECONDS = 5;

  private final Codecs codecs;
  private final Executor thread;

  KeyJudge(Codecs codecs, ClassLoader loader) {
    this.codecs = codecs;
    this.thread =
        new ThreadPoolExecutor(
            0,
            1,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            work -> {
              Thread judge = Daemons.of("heddle-key-check", work);
              judge.setContextClassLoader(loader);
              return judge;
            });
  }

  /** Answers a question, and calls {@code reply} on the judge's own thread. */
  void judge(Question question, boolean severalExecutors, Consumer<Answer> reply) {
    thread.execute(
        () -> {
          Answer.Builder answer = Answer.newBuilder().setTaskId(question.getTaskId());
          try {
            answer.addAllValues(
                PlacementCheck.answer(
                    question.getKeys().toByteArray(),
                    codecs.closures(),
                    codecs.records(),
                    severalExecutors));
          } catch (Throwable onlyForExecutors) {
            // The driver may lack a key's class, or what its methods need, so it gives no verdict.
            answer.clearValues();
          }
          reply.accept(answer.build());
        });
  }
}
