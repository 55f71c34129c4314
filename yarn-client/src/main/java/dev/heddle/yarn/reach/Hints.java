package dev.heddle.yarn.reach;

import dev.heddle.bootstrap.settings.SettingCatalog;
import dev.heddle.bootstrap.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a job's arguments and settings say of the classes that it loads by name. A date or a path
 * among the arguments leaves no trace here.
 *
 * @param classes those in the arguments, and in the settings that Heddle reads
 * @param inOtherSettings those that may be meant only for SQL, or for a server
 * @param words arguments that could be the simple name of a class
 */
public record Hints(
    SortedSet<String> classes, SortedSet<String> inOtherSettings, SortedSet<String> words) {

  public static Hints of(List<String> jarAndArguments, Settings settings) {
    Hints hints = new Hints(new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
    for (String argument : jarAndArguments) {
      hints.classes.addAll(Names.in(argument));
      hints.words.addAll(Names.simpleIn(argument));
    }
    for (Map.Entry<String, String> setting : settings.asMap().entrySet()) {
      List<String> names = Names.in(setting.getValue());
      if (!names.isEmpty()) {
        boolean read = SettingCatalog.declarationOf(setting.getKey()).isPresent();
        (read ? hints.classes : hints.inOtherSettings).addAll(names);
      }
    }
    return hints;
  }

  /** Whether a class is named, in full or by its simple name. */
  boolean name(String internalName) {
    return classes.contains(internalName)
        || inOtherSettings.contains(internalName)
        || words.contains(internalName.substring(internalName.lastIndexOf('/') + 1));
  }
}
