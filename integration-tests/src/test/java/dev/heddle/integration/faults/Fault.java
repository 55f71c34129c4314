package dev.heddle.integration.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a task can do to the executor that it runs on. */
enum Fault {
  CRASH,
  FREEZE,
  EXHAUST_MEMORY,
  CORRUPT_DISK,
  FILL_DISK,
  /** Tells the test its container, so that YARN can strike, and crashes if told to go on. */
  WAIT;

  void strike(Rendezvous place, String job) throws IOException, InterruptedException {
    String self = Long.toString(ProcessHandle.current().pid());
    switch (this) {
      case CRASH -> Runtime.getRuntime().halt(137);
      case FREEZE -> new ProcessBuilder("bash", "-c", "kill -STOP " + self).start().waitFor();
      case EXHAUST_MEMORY -> {
        List<long[]> hoard = new ArrayList<>();
        while (true) {
          hoard.add(new long[1 << 22]);
        }
      }
      case CORRUPT_DISK -> overwriteSpillFiles();
      case FILL_DISK -> new ProcessBuilder("prlimit", "--fsize=1", "--pid", self).start().waitFor();
      case WAIT -> {
        place.claim(job + "@" + System.getenv("CONTAINER_ID"));
        place.gather(job + "-go", 0, 2);
        CRASH.strike(place, job);
      }
    }
  }

  private static void overwriteSpillFiles() throws IOException {
    try (Stream<Path> files =
        Files.find(
            Path.of(System.getenv("LOCAL_DIRS")),
            3,
            (path, attributes) -> path.getFileName().toString().startsWith("spill-"))) {
      for (Path file : files.toList()) {
        Files.write(file, new byte[(int) Files.size(file)], StandardOpenOption.WRITE);
      }
    }
  }
}
