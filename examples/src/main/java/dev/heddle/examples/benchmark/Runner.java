package dev.heddle.examples.benchmark;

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
import java.util.Set;
import java.util.stream.Collectors;

/** Submits each program to each engine in turn, and prints a Markdown table of median seconds. */
public final class Runner {
  private static final String USAGE =
      """
      Usage: scripts/benchmark [--peer 'SPARK_SUBMIT [FLAG...]']... [--flags 'FLAG...']
                               [--directory DIR] [--scale N] [--runs N] [--meter 'COMMAND']
                               [PROGRAM...]""";

  private record Result(double seconds, long bytes, String answer) {}

  private final Map<String, String> options =
      new HashMap<>(
          Map.of(
              "--flags", "--master yarn --num-executors 2 --executor-cores 1 --executor-memory 2g",
              "--directory", "heddle-benchmark",
              "--scale", "1",
              "--runs", "1",
              "--meter", ""));

  // Heddle is the first.
  private final List<List<String>> engines = new ArrayList<>();
  private final List<Program> programs = new ArrayList<>();
  private final String jar;

  /** Arguments: Heddle's spark-submit, the jar of the programs, and then the user's. */
  private Runner(Deque<String> arguments) {
    engines.add(List.of(arguments.pop()));
    jar = arguments.pop();
    while (!arguments.isEmpty()) {
      String word = arguments.pop();
      if (word.equals("--peer") && !arguments.isEmpty()) {
        engines.add(words(arguments.pop()));
      } else if (options.containsKey(word) && !arguments.isEmpty()) {
        options.put(word, arguments.pop());
      } else {
        programs.add(Program.valueOf(word.toUpperCase(Locale.ROOT)));
      }
    }
    if (programs.isEmpty()) {
      Collections.addAll(programs, Program.values());
    }
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    try {
      System.exit(new Runner(new ArrayDeque<>(List.of(arguments))).compare() ? 0 : 1);
    } catch (IllegalArgumentException e) {
      System.err.printf("%s%n%s%nPrograms: %s%n", e.getMessage(), USAGE, List.of(Program.values()));
      System.exit(2);
    }
  }

  private static List<String> words(String text) {
    return List.of(text.trim().split("\\s+"));
  }

  private String option(String name) {
    return Objects.requireNonNull(options.get(name));
  }

  /** False if any two runs of a program disagreed, or if Heddle or every peer failed it. */
  private boolean compare() throws IOException, InterruptedException {
    if (Double.isNaN(submit(engines.get(0), Program.PREPARE, List.of()).seconds())) {
      return false;
    }
    System.out.println(
        "| Program | Heddle |" + " Peer |".repeat(engines.size() - 1) + " Speed-up |");
    System.out.println("|---|" + "--:|".repeat(engines.size() + 1));
    boolean agreed = true;
    double logarithms = 0;
    for (Program program : programs) {
      Set<String> answers = new HashSet<>();
      List<Result> medians = time(program, answers);
      double[] seconds = medians.stream().mapToDouble(Result::seconds).toArray();
      double speedUp =
          Arrays.stream(seconds).skip(1).filter(Double::isFinite).min().orElse(Double.NaN)
              / seconds[0];
      System.out.print("| " + program.name().toLowerCase(Locale.ROOT) + " |");
      String cell = option("--meter").isEmpty() ? " %.2f |" : " %.2f s, %.1f MB |";
      medians.forEach(
          run -> System.out.printf(Locale.ROOT, cell, run.seconds(), run.bytes() / 1e6));
      System.out.printf(
          Locale.ROOT,
          " %.1fx |%s%n",
          speedUp,
          answers.size() == 1 ? "" : " ANSWERS DIFFER: " + answers);
      agreed &= answers.size() == 1 && Double.isFinite(engines.size() == 1 ? seconds[0] : speedUp);
      logarithms += Math.log(speedUp);
    }
    System.out.printf(
        Locale.ROOT, "%nGeometric mean: %.1fx%n", Math.exp(logarithms / programs.size()));
    return agreed;
  }

  /** Each engine's run of median length. */
  private List<Result> time(Program program, Set<String> answers)
      throws IOException, InterruptedException {
    int runs = Integer.parseInt(option("--runs"));
    Result[][] results = new Result[engines.size()][runs];
    for (int run = 0; run < runs; run++) {
      for (int engine = 0; engine < engines.size(); engine++) {
        Result result = submit(engines.get(engine), program.name(), program.flags);
        if (engine > 0 && Double.isNaN(result.seconds())) {
          // Spark now and then fails while it starts. Heddle gets no second chance.
          result = submit(engines.get(engine), program.name(), program.flags);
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

  private Result submit(List<String> engine, String program, List<String> flags)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(engine);
    command.addAll(words(option("--flags")));
    command.addAll(flags);
    Collections.addAll(
        command,
        "--class",
        Program.class.getName(),
        jar,
        program,
        option("--directory"),
        option("--scale"));
    Path log = Files.createTempFile("heddle-benchmark-", ".log");
    long before = readMeter();
    Process process = new ProcessBuilder(command).redirectError(log.toFile()).start();
    List<String> results =
        process.inputReader().lines().filter(line -> line.startsWith(Program.RESULT)).toList();
    if (process.waitFor() != 0 || results.size() != 1) {
      System.err.println(program + " failed on " + engine.get(0) + ": see " + log);
      return new Result(Double.NaN, 0, "none from " + log);
    }
    Files.delete(log);
    List<String> cells = words(results.get(0));
    return new Result(Double.parseDouble(cells.get(1)), readMeter() - before, cells.get(2));
  }
}
