package dev.heddle.bootstrap.settings;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one declaration of a setting.
 *
 * @param parser throws {@link IllegalArgumentException} saying what a right value looks like
 * @param defaultText the default as a user would write it, or null when there is none
 */
public record Setting<T>(
    String key, Function<String, T> parser, @Nullable String defaultText, String meaning) {}
