package dev.heddle.yarn.linkage;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.files.Locations;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The jars that a job brings.
 *
 * @param atHand the jars on this machine, the application's first; empty if that jar is not here
 * @param unread the names of the packages and of the other jars
 */
public record JobJars(List<Path> atHand, List<String> unread) {
  /** Looks only at this machine, and loads neither Hadoop nor Ivy. */
  public static JobJars of(String applicationJar, Settings settings) {
    List<String> entries = new ArrayList<>(List.of(applicationJar));
    entries.addAll(settings.get(ApplicationSettings.JARS));
    if (settings.find(ApplicationSettings.MASTER).orElse(null) instanceof Master.Yarn) {
      entries.addAll(settings.get(YarnSettings.JARS));
    }
    Set<Path> atHand = new LinkedHashSet<>();
    List<String> unread = new ArrayList<>();
    boolean hasApplicationJar = !Locations.onThisMachine(applicationJar).isEmpty();
    for (String entry : entries) {
      List<Path> files = hasApplicationJar ? Locations.onThisMachine(entry) : List.of();
      atHand.addAll(files);
      if (files.isEmpty()) {
        unread.add(entry.substring(entry.lastIndexOf('/') + 1));
      }
    }
    unread.addAll(settings.get(ApplicationSettings.PACKAGES));
    return new JobJars(List.copyOf(atHand), unread);
  }
}
