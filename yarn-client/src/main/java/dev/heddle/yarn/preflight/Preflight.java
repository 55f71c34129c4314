package dev.heddle.yarn.preflight;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.files.Downloads;
import dev.heddle.driver.files.DriverFiles;
import dev.heddle.driver.files.Resource;
import dev.heddle.yarn.home.UserCache;
import dev.heddle.yarn.linkage.JobJars;
import dev.heddle.yarn.staging.Brought;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Examines a job's jars, unless a verdict on them is cached. */
public final class Preflight {
  private Preflight() {}

  /** Reads only files on this machine, and loads neither Hadoop nor Ivy. */
  public static Verdict atHand(Candidate job) throws IOException {
    JobJars jars = JobJars.of(job.jar(), job.settings());
    Memory memory = memoryOf(job, jars);
    Optional<Verdict> known = memory.recall();
    return known.isPresent()
        ? known.get()
        : memory.keep(new Examination(job, jars, true).verdict());
  }

  private static Memory memoryOf(Candidate job, JobJars jars) {
    return new Memory(job, UserCache.stamps(jars.atHand()) + jars.unread());
  }

  /** Also fetches remote jars and packages if the verdict needs them, as the logged-in user. */
  public static Verdict anywhere(Candidate job) throws IOException {
    Verdict guess = atHand(job);
    try {
      return guess.settled() ? guess : Fetching.verdict(job, guess);
    } catch (IOException | UncheckedIOException | InvalidSettingException unavailable) {
      return Verdict.against(Obstacle.refusal(unavailable));
    }
  }

  /** A class of its own, so that Hadoop and Ivy are loaded only when they are used. */
  private static final class Fetching {
    private static final String RELEASED_PACKAGE = "[^:]+:[^:]+:(?!.*SNAPSHOT)\\d[\\w.-]*";

    static Verdict verdict(Candidate job, Verdict guess) throws IOException {
      Settings settings = job.settings();
      List<Resource> jars = new ArrayList<>();
      List<String> onlyOnNodes = new ArrayList<>();
      List<Optional<String>> stamps = new ArrayList<>();
      for (Resource resource : Brought.resources(job.jar(), settings)) {
        Path local = Path.of(resource.location().getPath());
        if (resource.kind() != Resource.Kind.JAR) {
          continue;
        }
        if (!resource.isOnThisMachine()) {
          stamps.add(Downloads.stamp(resource, settings));
        } else if (Files.exists(local)) {
          stamps.add(Optional.of(UserCache.stamps(List.of(local))));
        } else if (jars.isEmpty()) {
          Obstacle unseen = Obstacle.doubt("%s is not on this machine to examine.", job.jar());
          return new Verdict(guess.arrangement(), false, List.of(unseen));
        } else {
          onlyOnNodes.add(resource.sourceName());
          continue;
        }
        jars.add(resource);
      }
      Memory memory = new Memory(job, stamps.toString() + onlyOnNodes);
      Optional<Verdict> known =
          stamps.contains(Optional.empty()) ? Optional.empty() : memory.recall();
      if (known.isPresent()) {
        return keptForPackages(job, known.get());
      }
      JobJars copies = new JobJars(DriverFiles.jars(jars, settings), onlyOnNodes);
      return keptForPackages(job, memory.keep(new Examination(job, copies, false).verdict()));
    }

    /** A released package never changes, so the next run can reuse the verdict without Ivy. */
    private static Verdict keptForPackages(Candidate job, Verdict verdict) {
      JobJars named = JobJars.of(job.jar(), job.settings());
      return named.unread().stream().allMatch(name -> name.matches(RELEASED_PACKAGE))
          ? memoryOf(job, named).keep(verdict)
          : verdict;
    }
  }
}
