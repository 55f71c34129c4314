package dev.heddle.bootstrap.settings;

import org.jspecify.annotations.Nullable;

/**
 * The one declaration of a setting. Declarations are public constants of the classes that {@link
 * SettingCatalog} lists.
 *
 * @param defaultText the default as a user would write it, or null when there is none
 */
public record Setting<T>(
    String key, SettingType<T> type, @Nullable String defaultText, String meaning) {

  /** Reads a value. {@code source} is what the error blames: the key, or a flag that sets it. */
  public T parse(String text, String source) {
    try {
      return type.parser().apply(text);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new InvalidSettingException(
          source + " is '" + text + "', but must be " + type.description() + ".");
    }
  }
}
