package dev.heddle.driver.text;

import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.Settings;
import java.util.List;

/**
 * The person who submitted the application, who may sit far from its driver. No method blocks for
 * long.
 */
public interface Owner {
  /** The owner of an application whose output nobody follows. */
  Owner ABSENT = new Owner() {};

  /** Shows the owner a line that must stay out of the logs, which others may read. */
  default void confide(String line) {}

  /** Whether there is a terminal to show progress bars on. */
  default boolean seesBars() {
    return false;
  }

  /** Replaces the bars. */
  default void show(List<String> bars) {}

  /** The owner who reads this JVM's standard error. It may replace the standard streams. */
  static Owner here(Settings settings) {
    boolean interactive = settings.get(MonitoringSettings.PROGRESS) && Terminal.isInteractive();
    if (interactive) {
      Terminal.shareScreen();
    }
    return new Owner() {
      @Override
      public void confide(String line) {
        Terminal.say(line);
      }

      @Override
      public boolean seesBars() {
        return interactive;
      }

      @Override
      public void show(List<String> bars) {
        Terminal.show(bars);
      }
    };
  }
}
