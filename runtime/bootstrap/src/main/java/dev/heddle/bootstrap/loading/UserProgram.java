package dev.heddle.bootstrap.loading;

import dev.heddle.bootstrap.jvm.HeapGrowth;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.Settings;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The user's main method and its arguments. */
public record UserProgram(String mainClass, List<String> arguments) {
  private static final int CLASS_NOT_LOADABLE = 101;

  /**
   * How a program ended: the status for spark-submit to exit with, and why unless that is 0.
   *
   * @param thrown present if the failure is this exception's stack trace
   */
  public record Outcome(int status, String failure, Optional<Throwable> thrown) {
    public static final Outcome SUCCESS = new Outcome(0, "");

    public Outcome(int status, String failure) {
      this(status, failure, Optional.empty());
    }

    public static Outcome of(Throwable thrown) {
      if (thrown instanceof InvalidSettingException) {
        return new Outcome(1, "Error: " + thrown.getMessage() + "\n");
      }
      StringWriter text = new StringWriter();
      UnsupportedApi.explain(thrown).ifPresent(reason -> text.write("Error: " + reason + "\n"));
      text.write("Exception in thread \"main\" ");
      thrown.printStackTrace(new PrintWriter(text));
      return new Outcome(1, text.toString(), Optional.of(thrown));
    }
  }

  /** Calls main on this thread, with the settings as system properties for SparkConf to find. */
  public Outcome run(Settings settings, List<Path> jars) {
    for (Map.Entry<String, String> setting : settings.asMap().entrySet()) {
      System.setProperty(setting.getKey(), setting.getValue());
    }
    System.setProperty("SPARK_SUBMIT", "true");
    HeapGrowth.watch();
    ClassLoader loader =
        new ApplicationClassLoader(
            jars,
            settings.get(JvmSettings.DRIVER_CLASS_PATH),
            settings.get(JvmSettings.DRIVER_USER_FIRST),
            UserProgram.class.getClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    try {
      Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
      if (!Modifier.isStatic(main.getModifiers())) {
        throw new NoSuchMethodException();
      }
      main.setAccessible(true);
      main.invoke(null, (Object) arguments.toArray(new String[0]));
      return Outcome.SUCCESS;
    } catch (InvocationTargetException e) {
      return Outcome.of(Optional.ofNullable(e.getCause()).orElse(e));
    } catch (NoSuchMethodException | IllegalAccessException e) {
      return new Outcome(1, "Error: " + mainClass + " has no public static void main(String[]).\n");
    } catch (ClassNotFoundException | NoClassDefFoundError | ClassFormatError e) {
      String reason =
          UnsupportedApi.explain(e).orElse(e + ". Check --class, the application jar and --jars.");
      return new Outcome(
          CLASS_NOT_LOADABLE, "Error: Failed to load class " + mainClass + ". " + reason + "\n");
    } catch (Error e) {
      return Outcome.of(e);
    }
  }
}
