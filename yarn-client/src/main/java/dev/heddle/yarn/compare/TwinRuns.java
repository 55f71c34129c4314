package dev.heddle.yarn.compare;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.driver.text.Terminal;
import dev.heddle.yarn.Client;
import dev.heddle.yarn.version.CallersHome;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/** {@code spark-submit --compare}. The report goes to stdout, and the progress to stderr. */
public final class TwinRuns {
  private static final int DIFFERENT = 2;
  private static final int UNDECIDED = 3;

  private record Measured(ChildRun run, String memorySeconds) {}

  private final RunsDirectory directory;
  private final TwinCommands commands;
  private final Optional<Client> yarn;
  private final boolean inCluster;
  private final Path logs;
  private final ChildSubmissions children;

  private TwinRuns(ComparedJob job, Settings settings, Optional<Client> yarn) throws IOException {
    this.directory = new RunsDirectory(settings);
    this.commands = new TwinCommands(job, settings, directory);
    this.yarn = yarn;
    this.inCluster = settings.get(ApplicationSettings.DEPLOY_MODE).equals("cluster");
    this.logs = Files.createTempDirectory("heddle-compare-");
    this.children = new ChildSubmissions(logs, yarn);
  }

  /** Returns the status to exit with. */
  public static int compare(ComparedJob job, Settings settings) throws IOException {
    if (CallersHome.toHandOverTo(settings, System.getenv()).isEmpty()) {
      throw new InvalidSettingException(
          "--compare runs the job on Spark too, but there is no Spark home with a bin/spark-submit. "
              + SparkHome.REMEDY);
    }
    Optional<Client> yarn = Optional.empty();
    if (settings.get(ApplicationSettings.MASTER) instanceof Master.Yarn) {
      Client.requireClusterConfiguration();
      // The client stays open, since the shutdown hook needs it.
      yarn = Optional.of(new Client(settings));
    }
    Terminal.say(
        "The job runs twice. Tables, databases and any path but {out} are written twice, first by"
            + " Heddle and then by Spark.");
    return new TwinRuns(job, settings, yarn).run();
  }

  private int run() throws IOException {
    Terminal.say("Logs: " + logs);
    // Spark runs last, so that whatever both runs overwrite ends up as Spark leaves it.
    Measured heddle = measure("Heddle");
    Measured spark = measure("Spark");
    List<String> failures = new ArrayList<>(spark.run().failure("Spark's run"));
    failures.addAll(heddle.run().failure("Heddle's run"));
    if (failures.isEmpty()) {
      Terminal.say("Comparing");
      String name = TwinCommands.COMPARISON;
      failures.addAll(
          children
              .run(name, commands.ofComparison(logs), commands.tag(name))
              .failure("The comparison"));
    }
    List<String> lines =
        new ArrayList<>(failures.isEmpty() ? directory.report() : List.of("failed"));
    lines.addAll(failures);
    String table = "%-8s%12s%26s";
    lines.add("");
    lines.add(table.formatted("", "Time", "Container memory"));
    lines.add(table.formatted("Spark", seconds(spark), spark.memorySeconds()));
    lines.add(table.formatted("Heddle", seconds(heddle), heddle.memorySeconds()));
    if (yarn.isPresent() && !inCluster) {
      lines.add("In client mode the driver is in no container, and its memory is not counted.");
    }
    lines.add("The outputs stay in " + directory);
    lines.forEach(line -> System.out.println(Terminal.plain(line)));
    return switch (lines.get(0)) {
      case "same" -> 0;
      case "different" -> DIFFERENT;
      default -> UNDECIDED;
    };
  }

  private Measured measure(String title) throws IOException {
    String engine = title.toLowerCase(Locale.ROOT);
    boolean writes = commands.job().writesFiles();
    Terminal.say(
        "Running on " + title + (writes ? ", into " + directory + "/" + engine + "/out" : ""));
    ChildRun run = children.run(engine, commands.ofRun(engine), commands.tag(engine));
    if (!inCluster) {
      directory.keepStandardOutput(engine, run.stdout());
    }
    if (yarn.isEmpty()) {
      return new Measured(run, "none (local)");
    }
    Optional<Long> memory = Optional.empty();
    try {
      List<ApplicationReport> applications = yarn.get().awaitTagged(commands.tag(engine));
      memory =
          applications.stream()
              .map(report -> report.getApplicationResourceUsageReport().getMemorySeconds())
              .filter(seconds -> seconds >= 0)
              .reduce(Long::sum);
      // The driver's own application comes before any that it submits.
      Optional<ApplicationReport> first =
          applications.stream().min(Comparator.comparing(ApplicationReport::getApplicationId));
      if (inCluster && run.status() == 0 && first.isPresent()) {
        keepDriverOutput(engine, yarn.get(), first.get());
      }
    } catch (IOException e) {
      Terminal.say("Warning: YARN does not tell all of " + title + "'s run: " + e.getMessage());
    }
    return new Measured(
        run,
        memory.map(sum -> String.format(Locale.ROOT, "%,d MiB-seconds", sum)).orElse("unknown"));
  }

  /** Spark does not relay what a cluster-mode driver prints. */
  private void keepDriverOutput(String engine, Client client, ApplicationReport application)
      throws IOException {
    Path printed = logs.resolve(engine + "-driver.stdout");
    try (PrintStream out = new PrintStream(printed.toFile(), StandardCharsets.UTF_8)) {
      client.copyDriverOutput(application, out);
      if (out.checkError()) {
        throw new IOException("Cannot write " + printed);
      }
    }
    directory.keepStandardOutput(engine, printed);
  }

  private static String seconds(Measured measured) {
    return String.format(Locale.ROOT, "%,.1f s", measured.run().time().toMillis() / 1000.0);
  }
}
