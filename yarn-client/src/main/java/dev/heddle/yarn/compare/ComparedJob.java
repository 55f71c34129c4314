package dev.heddle.yarn.compare;

import java.util.List;
import java.util.stream.Stream;

/**
 * The user's command line, in which any word may hold the placeholder.
 *
 * @param sharedOptions the master, the resources and the settings, which the comparison gets too
 * @param ownOptions those that name the application
 */
public record ComparedJob(
    List<String> sharedOptions, List<String> ownOptions, List<String> jarAndArguments) {
  static final String PLACEHOLDER = "{out}";

  public boolean writesFiles() {
    return Stream.of(sharedOptions, jarAndArguments.subList(1, jarAndArguments.size()))
        .flatMap(List::stream)
        .anyMatch(word -> word.contains(PLACEHOLDER));
  }
}
