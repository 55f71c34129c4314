package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.SettingCatalog;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.yarn.home.Fitness;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Warns of what the user asked for that will do nothing. */
final class Notices {
  /** The keys that only an engine reads. Any other may be meant for Spark's libraries. */
  private static final String OF_THE_ENGINE =
      "spark\\.(driver|dynamicAllocation|eventLog|excludeOnFailure|executor|heddle|history|kubernetes"
          + "|locality|network|rpc|scheduler|shuffle\\.service|speculation|stage|task|ui|yarn)\\..*";

  private Notices() {}

  /** Says why a home that the application needs lends only some of its jars. */
  static Optional<String> about(Arrangement arrangement, Map<String, String> environment)
      throws IOException {
    if (arrangement.borrowing() != Arrangement.Borrowing.THIRD_PARTY_JARS) {
      return Optional.empty();
    }
    SparkHome home = arrangement.home().orElseThrow();
    return Fitness.objection(home, arrangement.scala(), environment)
        .map(
            objection ->
                "Warning: The Spark home in %s %s. It lends its third-party jars, but not SQL, MLlib or GraphX."
                    .formatted(home.jars().getParent(), objection));
  }

  static List<String> about(CommandLine line, MergedSettings merged, Arrangement arrangement) {
    List<String> notices = new ArrayList<>();
    for (String key : merged.foreignKeys()) {
      notices.add(
          "Warning: Ignoring non-Spark config property: " + key + " (keys start with spark.)");
    }
    List<String> declared = new ArrayList<>();
    for (Setting<?> setting : SettingCatalog.all()) {
      declared.add(setting.key());
    }
    boolean withSpark = arrangement.hasSparkLibraries();
    List<String> idle = new ArrayList<>();
    for (String key : merged.settings().asMap().keySet()) {
      if (SettingCatalog.declarationOf(key).isEmpty()
          && (!withSpark || key.matches(OF_THE_ENGINE))) {
        Optional<String> meant = Spelling.closest(key, declared);
        if (meant.isPresent()) {
          notices.add("Warning: " + key + " is not a setting. Did you mean " + meant.get() + "?");
        } else {
          idle.add(key);
        }
      }
    }
    for (Flag flag : line.flags().keySet()) {
      if (flag.meaning.isEmpty()) {
        idle.add(flag.toString());
      }
    }
    if (!idle.isEmpty()) {
      notices.add("Settings with no effect on Heddle itself: " + String.join(", ", idle));
    }
    return notices;
  }
}
