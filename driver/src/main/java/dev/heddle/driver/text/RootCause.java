package dev.heddle.driver.text;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The gist of a printed stack trace.
 *
 * @param exception the first line of the innermost cause
 * @param userFrame the frame of the program's own code that is nearest to it
 */
public record RootCause(String exception, Optional<String> userFrame) {
  private static final String CAUSE = "Caused by: ";
  private static final String FRAME = "\tat ";
  private static final Pattern ENGINE =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|scala|io\\.(grpc|netty)|com\\.(codahale|google|esotericsoftware|fasterxml|univocity)|org\\.(sparkproject|codehaus)"
              + "|org\\.apache\\.(?!spark\\.examples)(spark|hadoop|commons|parquet|orc|avro|hive)"
              + "|dev\\.heddle\\.(api|bootstrap|dataflow|driver|executor|fronts|master|metrics|monitoring"
              + "|protocol|types|yarn))\\.");

  /** Whether a class, or a stack frame that begins with its name, is the program's own. */
  static boolean isTheProgramsOwn(String frame) {
    return !ENGINE.matcher(frame).lookingAt();
  }

  public static RootCause of(String trace) {
    List<String> lines = trace.lines().toList();
    String exception = lines.isEmpty() ? "" : lines.get(0);
    String userFrame = null;
    boolean foundInThisCause = false;
    for (String line : lines) {
      if (line.startsWith(CAUSE)) {
        exception = line.substring(CAUSE.length());
        foundInThisCause = false;
      } else if (line.startsWith(FRAME) && !foundInThisCause) {
        // A frame may begin with its loader and module: "java.base/java.lang.Long.parseLong".
        String frame = line.substring(Math.max(FRAME.length(), line.lastIndexOf('/') + 1));
        if (isTheProgramsOwn(frame)) {
          userFrame = frame;
          foundInThisCause = true;
        }
      }
    }
    return new RootCause(exception, Optional.ofNullable(userFrame));
  }
}
