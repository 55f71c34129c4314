package dev.heddle.yarn.check;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.driver.files.Locations;
import dev.heddle.driver.text.Terminal;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.preflight.Candidate;
import dev.heddle.yarn.preflight.Decision;
import dev.heddle.yarn.preflight.EngineChoice;
import dev.heddle.yarn.preflight.Obstacle;
import dev.heddle.yarn.preflight.Preflight;
import dev.heddle.yarn.reach.MainClasses;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Prints a table of the engine that each program of some jars would get, and why. */
public final class JarCheck {
  private record Row(String jar, String mainClass, Decision decision) {
    List<String> cells() {
      return List.of(
          jar, mainClass.isEmpty() ? "-" : mainClass, decision.engine(), decision.summary());
    }
  }

  private final Candidate template;
  private final List<Row> rows = new ArrayList<>();

  private JarCheck(Candidate template) {
    this.template = template;
  }

  /**
   * Returns whether every job would run on Heddle with no obstacle.
   *
   * @param template a job whose arguments are all jars, or directories of them
   */
  public static boolean report(Candidate template, PrintStream out) throws IOException {
    JarCheck check = new JarCheck(template);
    for (String name : template.jarAndArguments()) {
      for (String jar : jarsIn(name)) {
        check.judge(jar);
      }
    }
    if (check.rows.isEmpty()) {
      throw new InvalidSettingException("--check needs at least one jar.");
    }
    out.print(Terminal.plain(check.table() + check.details()));
    return check.rows.stream()
        .map(Row::decision)
        .allMatch(made -> made instanceof Decision.OnHeddle && made.obstacles().isEmpty());
  }

  private static List<String> jarsIn(String name) {
    return Files.isDirectory(Path.of(name))
        ? Locations.onThisMachine(name + "/*.jar").stream()
            .map(jar -> Path.of(name).resolve(jar.getFileName()).toString())
            .toList()
        : List.of(name);
  }

  private void judge(String jar) throws IOException {
    List<String> mainClasses = List.of(template.mainClass());
    if (jar.endsWith(".jar") && !jar.contains(":/")) {
      try (ProgramJar opened = new ProgramJar(Path.of(jar))) {
        List<String> found = template.mainClass().isEmpty() ? MainClasses.of(opened) : List.of();
        mainClasses = found.isEmpty() ? mainClasses : found;
      } catch (IOException e) {
        String reason = "It cannot be read as a jar: " + e;
        rows.add(new Row(jar, "", new Decision.Refused(reason, List.of())));
        return;
      }
    }
    for (String mainClass : mainClasses) {
      Candidate job =
          new Candidate(
              List.of(jar),
              mainClass,
              template.settings(),
              template.origins(),
              template.environment());
      rows.add(new Row(jar, mainClass, EngineChoice.make(job, Preflight::anywhere)));
    }
  }

  private String table() {
    List<List<String>> lines = new ArrayList<>();
    lines.add(List.of("Jar", "Main class", "Engine", "Why"));
    rows.forEach(row -> lines.add(row.cells()));
    StringBuilder format = new StringBuilder();
    for (int column = 0; column < lines.get(0).size() - 1; column++) {
      int index = column;
      int width = lines.stream().mapToInt(cells -> cells.get(index).length()).max().orElseThrow();
      format.append("%-").append(width).append("s  ");
    }
    StringBuilder text = new StringBuilder();
    lines.forEach(cells -> text.append((format + "%s%n").formatted(cells.toArray())));
    return text.toString();
  }

  /** Every obstacle of the programs that have several. */
  private String details() {
    StringBuilder text = new StringBuilder();
    for (Row row : rows) {
      List<Obstacle> obstacles = row.decision().obstacles();
      if (obstacles.size() > 1) {
        text.append('\n').append((row.jar() + " " + row.mainClass()).strip()).append(":\n");
        obstacles.forEach(obstacle -> text.append("  ").append(obstacle.text()).append('\n'));
      }
    }
    return text.toString();
  }
}
