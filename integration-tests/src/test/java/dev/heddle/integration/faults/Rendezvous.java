package dev.heddle.integration.faults;

import static org.awaitility.Awaitility.await;

import dev.heddle.integration.harness.Running;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;

/** Lets the tasks of a test see each other, through a directory on the machine they share. */
record Rendezvous(String directory) implements Serializable {
  /** True for the first caller only. */
  boolean claim(String name) throws IOException {
    return new File(directory, name).createNewFile();
  }

  void release(String name) {
    new File(directory, name).delete();
  }

  int count(String prefix) {
    return new File(directory).list((parent, name) -> name.startsWith(prefix)).length;
  }

  /** For the test: waits until {@link Fault#WAIT} has struck in a job, and says where. */
  String awaitContainer(String job) {
    String prefix = job + "@";
    await().atMost(Running.PATIENCE).until(() -> count(prefix) > 0);
    return new File(directory)
        .list((parent, name) -> name.startsWith(prefix))[0].substring(prefix.length());
  }

  /** Returns once this many tasks have been here. */
  void gather(String name, int member, int members) throws IOException, InterruptedException {
    claim(name + member);
    while (count(name) < members) {
      Thread.sleep(5);
    }
  }
}
