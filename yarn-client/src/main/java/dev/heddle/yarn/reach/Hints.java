package dev.heddle.yarn.reach;

import dev.heddle.bootstrap.jvm.JvmOptions;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.SettingCatalog;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a job's arguments and settings say of the classes that it loads by name. Other arguments,
 * such as dates and paths, leave no trace here.
 *
 * @param classes the classes named in the arguments, and in the settings that Heddle reads
 * @param inOtherSettings those in other settings, which may be meant only for SQL or a server
 * @param words arguments that could be the simple name of a class
 * @param inFiles the classes named in configuration files that the arguments and settings name
 */
public record Hints(
    SortedSet<String> classes,
    SortedSet<String> inOtherSettings,
    SortedSet<String> words,
    SortedSet<String> inFiles) {

  public static Hints of(List<String> jarAndArguments, Settings settings) {
    Hints hints = new Hints(new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
    for (String argument : jarAndArguments) {
      hints.classes.addAll(Names.in(argument));
      hints.words.addAll(Names.simpleIn(argument));
      hints.inFiles.addAll(ConfigurationFiles.classesAt(argument));
    }
    List<String> files = new ArrayList<>(settings.get(ApplicationSettings.FILES));
    files.addAll(settings.get(YarnSettings.FILES));
    files.addAll(JvmOptions.ofDriver(settings));
    for (String file : files) {
      hints.inFiles.addAll(ConfigurationFiles.classesAt(file));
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
  boolean name(String type) {
    // A Scala object is named without its dollar sign.
    String internalName = type.endsWith("$") ? type.substring(0, type.length() - 1) : type;
    return classes.contains(internalName)
        || inOtherSettings.contains(internalName)
        || words.contains(internalName.substring(internalName.lastIndexOf('/') + 1));
  }
}
