package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.SettingCatalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Warns of what the user asked for that will do nothing. */
final class Notices {
  private Notices() {}

  static List<String> about(CommandLine line, MergedSettings merged) {
    List<String> notices = new ArrayList<>();
    for (String key : merged.foreignKeys()) {
      notices.add(
          "Warning: Ignoring non-Spark config property: " + key + " (keys start with spark.)");
    }
    List<String> declared = new ArrayList<>();
    for (Setting<?> setting : SettingCatalog.all()) {
      declared.add(setting.key());
    }
    List<String> idle = new ArrayList<>();
    for (String key : merged.settings().asMap().keySet()) {
      if (SettingCatalog.declarationOf(key).isEmpty()) {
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
