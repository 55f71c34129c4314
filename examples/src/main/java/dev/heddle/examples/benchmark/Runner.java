package dev.heddle.examples.benchmark;

import dev.heddle.examples.benchmark.Catalogue.Entry;
import dev.heddle.examples.benchmark.Catalogue.Group;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Submits each program to each engine in turn, and prints a Markdown table of median seconds. */
public final class Runner {
  private static final String USAGE =
      """
      Usage: scripts/benchmark [--peer 'SPARK_SUBMIT [FLAG...]']... [--flags 'FLAG...']
                               [--directory DIR] [--scale N] [--runs N] [--rounds N]
                               [--meter 'COMMAND'] [PROGRAM | GROUP]...""";

  /** The number of rounds with which programs only write their input. */
  private static final String ONLY_PREPARE = "0";

  private record Result(double seconds, long bytes, String answer) {}

  private final Map<String, String> options =
      new HashMap<>(
          Map.of(
              "--flags", "--master yarn --num-executors 2 --executor-cores 1 --executor-memory 2g",
              "--directory", "heddle-benchmark",
              "--scale", "1",
              "--runs", "1",
              "--rounds", "1",
              "--meter", ""));

  // Heddle is the first.
  private final List<List<String>> engines = new ArrayList<>();
  private final List<Entry> programs;

  private Runner(String heddle, Catalogue catalogue, Deque<String> arguments) {
    // By default Heddle would hand a job that it has doubts about to Spark.
    engines.add(List.of(heddle, "--conf", "spark.heddle.engine=heddle"));
    List<String> names = new ArrayList<>();
    while (!arguments.isEmpty()) {
      String word = arguments.pop();
      if (word.equals("--peer") && !arguments.isEmpty()) {
        engines.add(words(arguments.pop()));
      } else if (options.containsKey(word) && !arguments.isEmpty()) {
        options.put(word, arguments.pop());
      } else {
        names.add(word);
      }
    }
    for (String count : List.of("--runs", "--rounds")) {
      if (!option(count).matches("[1-9]\\d*")) {
        throw new IllegalArgumentException(count + " takes a whole number from 1 up.");
      }
    }
    programs = catalogue.choose(names);
  }

  /**
   * Arguments: Heddle's spark-submit, the jar of the Java programs, the module of the Scala
   * programs, and then the user's.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Deque<String> rest = new ArrayDeque<>(List.of(arguments));
    String heddle = rest.pop();
    Catalogue catalogue =
        new Catalogue(Path.of(rest.pop()), Path.of(rest.pop()), System.getenv("SPARK_HOME"));
    String help = USAGE + "\n\n" + catalogue.describe();
    if (rest.contains("--help")) {
      System.out.println(help);
      return;
    }
    try {
      Runner runner = new Runner(heddle, catalogue, rest);
      System.exit(runner.writeInputs() && runner.compare() ? 0 : 1);
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage() + "\n\n" + help);
      System.exit(2);
    }
  }

  private static List<String> words(String text) {
    return List.of(text.trim().split("\\s+"));
  }

  private String option(String name) {
    return Objects.requireNonNull(options.get(name));
  }

  /** Separate applications write the inputs, so that the timed ones start cold. */
  private boolean writeInputs() throws IOException, InterruptedException {
    for (List<Entry> group : Catalogue.byGroup(programs).values()) {
      if (submit(engines.get(0), group, List.of(), ONLY_PREPARE).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** False if any two runs of a program disagreed, or if Heddle or every peer failed it. */
  private boolean compare() throws IOException, InterruptedException {
    System.out.println(
        "| Program | Heddle |" + " Peer |".repeat(engines.size() - 1) + " Speed-up |");
    System.out.println("|---|" + "--:|".repeat(engines.size() + 1));
    boolean agreed = true;
    double logarithms = 0;
    for (Entry program : programs) {
      Set<String> answers = new HashSet<>();
      List<Result> medians = time(program, answers);
      double[] seconds = medians.stream().mapToDouble(Result::seconds).toArray();
      double speedUp =
          Arrays.stream(seconds).skip(1).filter(Double::isFinite).min().orElse(Double.NaN)
              / seconds[0];
      System.out.print("| " + program.name() + " |");
      String cell = option("--meter").isEmpty() ? " %.2f |" : " %.2f s, %.1f MB |";
      medians.forEach(
          run -> System.out.printf(Locale.ROOT, cell, run.seconds(), run.bytes() / 1e6));
      String remark = answers.size() == 1 ? "" : " ANSWERS DIFFER: " + answers;
      System.out.println(" " + factor(speedUp) + " |" + remark);
      agreed &= answers.size() == 1 && Double.isFinite(engines.size() == 1 ? seconds[0] : speedUp);
      logarithms += Math.log(speedUp);
    }
    System.out.println("\nGeometric mean: " + factor(Math.exp(logarithms / programs.size())));
    return agreed;
  }

  private static String factor(double speedUp) {
    return Double.isNaN(speedUp) ? "none" : String.format(Locale.ROOT, "%.1fx", speedUp);
  }

  /** Each engine's run of median length. */
  private List<Result> time(Entry program, Set<String> answers)
      throws IOException, InterruptedException {
    int runs = Integer.parseInt(option("--runs"));
    Result[][] results = new Result[engines.size()][runs];
    for (int run = 0; run < runs; run++) {
      for (int engine = 0; engine < engines.size(); engine++) {
        Result result = measure(engines.get(engine), program);
        if (engine > 0 && Double.isNaN(result.seconds())) {
          // Spark now and then fails while it starts. Heddle gets no second chance.
          result = measure(engines.get(engine), program);
        }
        results[engine][run] = result;
        if (engine == 0 || Double.isFinite(result.seconds())) {
          answers.add(result.answer());
        }
      }
    }
    Comparator<Result> byLength = Comparator.comparingDouble(Result::seconds);
    return Arrays.stream(results)
        .map(all -> Arrays.stream(all).sorted(byLength).toList().get(runs / 2))
        .toList();
  }

  /** The running count of bytes that the meter prints, or 0 without one. */
  private long readMeter() throws IOException {
    if (option("--meter").isEmpty()) {
      return 0;
    }
    Process meter = new ProcessBuilder(words(option("--meter"))).redirectErrorStream(true).start();
    return Long.parseLong(meter.inputReader().lines().collect(Collectors.joining()).strip());
  }

  private Result measure(List<String> engine, Entry program)
      throws IOException, InterruptedException {
    long before = readMeter();
    Optional<List<String>> results =
        submit(engine, List.of(program), program.flags(), option("--rounds"));
    if (results.isEmpty()) {
      return new Result(Double.NaN, 0, "none");
    }
    List<String> cells = words(results.get().get(0));
    return new Result(Double.parseDouble(cells.get(1)), readMeter() - before, cells.get(2));
  }

  /** Runs programs of one group in one application. Gives its results, or nothing if it fails. */
  private Optional<List<String>> submit(
      List<String> engine, List<Entry> entries, List<String> flags, String rounds)
      throws IOException, InterruptedException {
    Group group = entries.get(0).group();
    List<String> command = new ArrayList<>(engine);
    command.addAll(words(option("--flags")));
    command.addAll(flags);
    Collections.addAll(command, "--class", group.mainClass(), group.jar().toString());
    Collections.addAll(command, option("--directory"), option("--scale"), rounds);
    entries.forEach(entry -> command.add(entry.job()));
    Path log = Files.createTempFile("heddle-benchmark-", ".log");
    Process process = new ProcessBuilder(command).redirectError(log.toFile()).start();
    List<String> results =
        process.inputReader().lines().filter(line -> line.startsWith(Timing.RESULT)).toList();
    int expected = rounds.equals(ONLY_PREPARE) ? 0 : entries.size();
    if (process.waitFor() != 0 || results.size() != expected) {
      System.err.println(Catalogue.names(entries) + " failed on " + engine.get(0) + ": see " + log);
      return Optional.empty();
    }
    Files.delete(log);
    return Optional.of(results);
  }
}
