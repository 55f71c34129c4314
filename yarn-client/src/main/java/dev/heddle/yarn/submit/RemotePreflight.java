package dev.heddle.yarn.submit;

import dev.heddle.yarn.preflight.Preflight;
import dev.heddle.yarn.preflight.Verdict;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Examines jars that must be fetched, in a JVM that has Hadoop and the user's login. */
public final class RemotePreflight {
  /** Starts the line of output that holds the verdict, since a logger may write there too. */
  private static final String ANSWER = "Heddle's verdict: ";

  private RemotePreflight() {}

  /**
   * Gets the verdict from a new JVM. If that fails, the guess stands, and spark-submit's own JVM
   * reports the cause.
   *
   * @param java the command up to the main class
   * @param arguments those of spark-submit
   */
  static Verdict run(List<String> java, List<String> arguments, Verdict guess) throws IOException {
    List<String> command = new ArrayList<>(java);
    command.add(RemotePreflight.class.getName());
    command.addAll(arguments);
    Process process = new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
    for (String line : process.inputReader(StandardCharsets.UTF_8).lines().toList()) {
      if (line.startsWith(ANSWER)) {
        return Verdict.parse(line.substring(ANSWER.length()));
      }
    }
    return guess;
  }

  public static void main(String[] arguments) throws IOException {
    CommandLine line = CommandLine.parse(List.of(arguments));
    MergedSettings merged = new MergedSettings(line, System.getenv(), System.getProperties());
    SparkSubmit.logIn(line, merged.settings());
    Verdict verdict = Preflight.anywhere(merged.job(line, System.getenv()));
    System.out.writeBytes(("\n" + ANSWER + verdict + "\n").getBytes(StandardCharsets.UTF_8));
    System.out.flush();
    System.exit(0);
  }
}
