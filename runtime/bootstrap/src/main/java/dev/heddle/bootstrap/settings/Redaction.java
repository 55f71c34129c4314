package dev.heddle.bootstrap.settings;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Masks secrets in settings that are shown to people. */
public final class Redaction {
  private static final Pattern LOGIN = Pattern.compile("(?<=://)[^/@\\s,:]*:[^/@\\s,]*@");
  private static final Pattern QUERY = Pattern.compile("(https?://[^?\\s,]{0,2000}\\?)[^#\\s,]+");

  private Redaction() {}

  /** Masks the passwords in URLs, and the queries of web addresses, which may be signatures. */
  public static String addresses(String text) {
    return QUERY.matcher(LOGIN.matcher(text).replaceAll("***@")).replaceAll("$1***");
  }

  public static SortedMap<String, String> apply(Settings settings) {
    return apply(settings.asMap(), settings);
  }

  /** Masks the secrets among any values, by the pattern that the settings give. */
  public static SortedMap<String, String> apply(Map<String, String> values, Settings settings) {
    Pattern secret = settings.get(ApplicationSettings.REDACTION);
    SortedMap<String, String> shown = new TreeMap<>(values);
    shown.replaceAll(
        (key, value) ->
            secret.matcher(key).find() || secret.matcher(value).find()
                ? "*********(redacted)"
                : addresses(value));
    return shown;
  }
}
