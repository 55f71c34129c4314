package dev.heddle.yarn.preflight;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.yarn.version.CallersHome;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the caller has asked to run.
 *
 * @param mainClass empty for the one that the jar's manifest names
 * @param origins by key, the flag or file that a setting came from
 */
public record Candidate(
    List<String> jarAndArguments,
    String mainClass,
    Settings settings,
    Map<String, String> origins,
    Map<String, String> environment) {

  public String jar() {
    return jarAndArguments.get(0);
  }

  public Optional<SparkHome> home() {
    return CallersHome.find(settings, environment);
  }
}
