package dev.heddle.master.yarn;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Quotes text for YARN's launch script. The script puts commands and environment values between
 * double quotes unescaped, passes commands through a second shell, and deletes doubled braces.
 */
final class LaunchScript {
  private static final Pattern YARN_VARIABLE = Pattern.compile("\\{\\{([A-Za-z_]\\w*)}}");
  private static final Pattern ANY_VARIABLE =
      Pattern.compile(YARN_VARIABLE + "|\\$\\{([A-Za-z_]\\w*)}|\\$([A-Za-z_]\\w*)");

  private LaunchScript() {}

  /** One word of a command. Only {@code {{NAME}}} and YARN's {@code <LOG_DIR>} are expanded. */
  static String word(String text) {
    return quote(text, YARN_VARIABLE);
  }

  /** One word of a command, in which {@code $NAME} is expanded too. */
  static String expandingWord(String text) {
    return quote(text, ANY_VARIABLE);
  }

  /** An environment value, in which {@code $NAME} is expanded too. */
  static String value(String text) {
    return escape(text, ANY_VARIABLE);
  }

  private static String quote(String text, Pattern variables) {
    return "'" + escape(text.replace("'", "'\\''"), variables) + "'";
  }

  private static String escape(String text, Pattern variables) {
    StringBuilder escaped = new StringBuilder();
    Matcher variable = variables.matcher(text);
    int done = 0;
    while (variable.find()) {
      appendLiteral(escaped, text.substring(done, variable.start()));
      for (int group = 1; group <= variable.groupCount(); group++) {
        if (variable.group(group) != null) {
          escaped.append("${").append(variable.group(group)).append("}\"\"");
        }
      }
      done = variable.end();
    }
    appendLiteral(escaped, text.substring(done));
    return escaped.toString();
  }

  private static void appendLiteral(StringBuilder escaped, String text) {
    for (char next : text.toCharArray()) {
      switch (next) {
        case '\\', '$', '`', '"' -> escaped.append('\\').append(next);
        // Leaving and re-entering the quotes keeps braces apart until YARN has seen them.
        case '{', '}' -> escaped.append(next).append("\"\"");
        default -> escaped.append(next);
      }
    }
  }
}
