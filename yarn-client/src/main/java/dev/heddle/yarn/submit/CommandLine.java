package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The words given to spark-submit.
 *
 * @param rest the first word that is no flag, which is the jar, and everything after it
 * @param forSpark all the words, less the flags that only Heddle has
 */
record CommandLine(Map<Flag, List<String>> flags, List<String> rest, List<String> forSpark) {

  static CommandLine parse(List<String> words) {
    Map<Flag, List<String>> flags = new EnumMap<>(Flag.class);
    List<String> forSpark = new ArrayList<>();
    int next = 0;
    while (next < words.size() && words.get(next).startsWith("-")) {
      int first = next;
      String[] parts = words.get(next++).split("=", 2);
      Flag flag = flag(parts[0]);
      String value = parts.length > 1 ? parts[1] : "";
      if (flag.valueName.isEmpty() && parts.length > 1) {
        throw new InvalidSettingException(flag + " takes no value.");
      }
      if (!flag.valueName.isEmpty() && parts.length == 1) {
        if (next == words.size()) {
          throw new InvalidSettingException(
              flag + " needs a value: " + flag + " " + flag.valueName);
        }
        value = words.get(next++);
      }
      if (flag != Flag.REPORT) {
        forSpark.addAll(words.subList(first, next));
      }
      flags.putIfAbsent(flag, new ArrayList<>());
      flags.getOrDefault(flag, List.of()).add(value);
    }
    List<String> rest = words.subList(next, words.size());
    forSpark.addAll(rest);
    return new CommandLine(flags, rest, forSpark);
  }

  private static Flag flag(String word) {
    List<String> known = new ArrayList<>();
    for (Flag flag : Flag.values()) {
      if (flag.spellings.contains(word)) {
        return flag;
      }
      known.add(flag.toString());
    }
    String remedy =
        Spelling.closest(word, known)
            .map(flag -> "Did you mean " + flag + "?")
            .orElse("--help lists them all.");
    throw new InvalidSettingException("Unrecognized option: " + word + ". " + remedy);
  }

  boolean has(Flag flag) {
    return flags.containsKey(flag);
  }

  List<String> all(Flag flag) {
    return flags.getOrDefault(flag, List.of());
  }

  Optional<String> last(Flag flag) {
    List<String> values = all(flag);
    return values.isEmpty() ? Optional.empty() : Optional.of(values.get(values.size() - 1));
  }

  /** The --class value, or the empty string if the jar's manifest is to name the class. */
  String mainClass() {
    return last(Flag.CLASS).orElse("");
  }

  /** Whether an application is to run, as opposed to a report or a request to YARN. */
  boolean runsApplication() {
    for (Flag flag :
        List.of(
            Flag.HELP, Flag.VERSION, Flag.CHECK, Flag.KILL, Flag.STATUS, Flag.LOGS, Flag.DRY_RUN)) {
      if (has(flag)) {
        return false;
      }
    }
    return !rest.isEmpty() && !compares();
  }

  /** Whether the application is to run in child processes, once on each engine. */
  boolean compares() {
    return has(Flag.COMPARE) || has(Flag.WRITES_NO_FILES);
  }
}
