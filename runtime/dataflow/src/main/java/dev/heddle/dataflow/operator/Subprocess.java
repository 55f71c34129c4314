package dev.heddle.dataflow.operator;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.types.language.Unchecked;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/**
 * Feeds a process and reads its lines. One thread writes and one reads, since either may block; the
 * input is computed on the task's thread, whenever the writer asks for more.
 */
final class Subprocess implements Iterator<String> {
  private static final int BATCH_CHARACTERS = 1 << 16;
  private static final int BATCHES_AHEAD = 4;
  private static final byte[] END_OF_INPUT = {};

  /** What a helper thread asks the task's thread to do. */
  private interface Step {
    void run() throws Exception;
  }

  private final Process process;
  private final PipeNode.Command command;
  private final Charset charset;
  private final Iterator<?> input;
  private final BlockingQueue<Step> steps = new LinkedBlockingQueue<>();
  private final BlockingQueue<byte[]> toWrite = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(BATCHES_AHEAD);
  private Iterator<String> lines = Collections.emptyIterator();
  private boolean inputEnded;
  private boolean ended;

  Subprocess(Process process, PipeNode.Command command, Iterator<?> input, RunningTask task) {
    this.process = process;
    this.command = command;
    this.input = input;
    task.atEnd(
        () -> {
          process.descendants().forEach(ProcessHandle::destroyForcibly);
          process.toHandle().destroyForcibly();
        });
    this.charset = Charset.forName(command.encoding());
    start("heddle-pipe-writer", this::write, task);
    start("heddle-pipe-reader", this::read, task);
  }

  private void start(String name, Step work, RunningTask task) {
    Thread thread =
        Daemons.of(
            name,
            () -> {
              try {
                work.run();
              } catch (Throwable failure) {
                steps.add(
                    () -> {
                      throw Unchecked.rethrow(failure);
                    });
              }
            });
    task.atEnd(() -> thread.interrupt());
    thread.start();
  }

  private void write() throws InterruptedException {
    try (OutputStream out = process.getOutputStream()) {
      steps.add(this::supplyInput);
      for (byte[] batch = toWrite.take(); batch != END_OF_INPUT; batch = toWrite.take()) {
        steps.add(this::supplyInput);
        out.write(batch);
      }
    } catch (IOException closed) {
      // A program such as head may stop reading. Its exit status says whether it failed.
      toWrite.clear();
    }
  }

  private void supplyInput() {
    StringBuilder text = new StringBuilder();
    while (!inputEnded && text.length() < Math.max(1, command.bufferSize())) {
      inputEnded = !input.hasNext();
      if (!inputEnded) {
        text.append(input.next()).append('\n');
      }
    }
    toWrite.add(text.isEmpty() ? END_OF_INPUT : text.toString().getBytes(charset));
  }

  private void read() throws IOException, InterruptedException {
    try (BufferedReader in =
        new BufferedReader(new InputStreamReader(process.getInputStream(), charset))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        List<String> batch = new ArrayList<>(List.of(line));
        for (int size = 0;
            size < BATCH_CHARACTERS && in.ready() && (line = in.readLine()) != null;
            size += line.length() + 1) {
          batch.add(line);
        }
        room.acquire();
        steps.add(
            () -> {
              lines = batch.iterator();
              room.release();
            });
      }
    }
    int status = process.waitFor();
    if (status != 0) {
      throw new IllegalStateException(
          "Subprocess exited with status "
              + status
              + ". Command ran: "
              + String.join(" ", command.words()));
    }
    steps.add(() -> ended = true);
  }

  @Override
  public boolean hasNext() {
    try {
      while (!lines.hasNext() && !ended) {
        steps.take().run();
      }
      return lines.hasNext();
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  public String next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return lines.next();
  }
}
