package dev.heddle.master.yarn;

import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;

/** Carries a cluster-mode program's outcome to spark-submit, in YARN's diagnostics. */
public final class ExitStatus {
  private static final String HEADLINE = "The program ended with exit status ";

  private ExitStatus() {}

  static FinalApplicationStatus finalStatus(Outcome outcome) {
    return outcome.status() == 0 ? FinalApplicationStatus.SUCCEEDED : FinalApplicationStatus.FAILED;
  }

  static String diagnostics(Outcome outcome) {
    return outcome.status() == 0 ? "" : HEADLINE + outcome.status() + ".\n" + outcome.failure();
  }

  /** The status for spark-submit to exit with. */
  public static int of(FinalApplicationStatus status, String diagnostics) {
    if (status == FinalApplicationStatus.SUCCEEDED) {
      return 0;
    }
    Matcher headline = Pattern.compile(HEADLINE + "([1-9]\\d{0,2})\\.").matcher(diagnostics);
    return headline.lookingAt() ? Integer.parseInt(headline.group(1)) : 1;
  }
}
