package dev.heddle.bootstrap.jvm;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs something as the JVM exits, once the program's shutdown hooks have all ended. Java's own API
 * runs hooks side by side, so this takes the ordered slots that the JDK keeps for itself.
 */
public final class LastHook {
  /** The program's hooks are slot 1, the JDK uses none past 2, and the last is 9. */
  private static final AtomicInteger NEXT_SLOT = new AtomicInteger(9);

  private LastHook() {}

  /** The hook runs before those that were added earlier, or at once if its turn has passed. */
  public static void add(Runnable hook) {
    try {
      Method add =
          Class.forName("java.lang.Shutdown")
              .getDeclaredMethod("add", int.class, boolean.class, Runnable.class);
      add.setAccessible(true);
      add.invoke(null, NEXT_SLOT.getAndDecrement(), true, hook);
    } catch (InvocationTargetException tooLate) {
      hook.run();
    } catch (ReflectiveOperationException unknownJdk) {
      Runtime.getRuntime().addShutdownHook(new Thread(hook));
    }
  }
}
