package dev.heddle.yarn.preflight;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.settings.ScalaVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the preflight has found.
 *
 * @param arrangement how Heddle would run the job
 * @param settled false while jars that matter are unread, so that the arrangement is a guess
 * @param obstacles the most telling first
 */
public record Verdict(Arrangement arrangement, boolean settled, List<Obstacle> obstacles) {
  private static final String SEPARATOR = "\0";

  /** The verdict on a job that Heddle will not run, whatever its code is. */
  static Verdict against(Obstacle obstacle) {
    return new Verdict(
        Arrangement.alone(ScalaVersion.V2_13, Optional.empty()), true, List.of(obstacle));
  }

  /** Reads what {@link #toString} wrote. */
  public static Verdict parse(String line) {
    String[] parts = line.split(SEPARATOR, -1);
    List<Obstacle> obstacles = new ArrayList<>();
    for (int index = 2; index < parts.length; index += 2) {
      obstacles.add(new Obstacle(Obstacle.Kind.valueOf(parts[index]), parts[index + 1]));
    }
    return new Verdict(Arrangement.parse(parts[0]), Boolean.parseBoolean(parts[1]), obstacles);
  }

  /** One line. */
  @Override
  public String toString() {
    List<String> parts = new ArrayList<>(List.of(arrangement.toString(), String.valueOf(settled)));
    for (Obstacle obstacle : obstacles) {
      parts.add(obstacle.kind().name());
      parts.add(obstacle.text());
    }
    return String.join(SEPARATOR, parts);
  }
}
