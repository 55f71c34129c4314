package dev.heddle.master.output;

import java.lang.reflect.Method;

/**
 * Runs something as the JVM exits, once the program's shutdown hooks have all ended. Java's own API
 * runs hooks side by side, so this takes one of the ordered slots that the JDK keeps for itself.
 */
final class LastHook {
  /** The program's hooks are slot 1, and the JDK uses none past 2. */
  private static final int LAST_SLOT = 9;

  private LastHook() {}

  /** Once for each JVM. */
  static void set(Runnable hook) {
    try {
      Method add =
          Class.forName("java.lang.Shutdown")
              .getDeclaredMethod("add", int.class, boolean.class, Runnable.class);
      add.setAccessible(true);
      add.invoke(null, LAST_SLOT, false, hook);
    } catch (ReflectiveOperationException unknownJdk) {
      Runtime.getRuntime().addShutdownHook(new Thread(hook));
    }
  }
}
