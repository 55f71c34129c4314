package dev.heddle.bootstrap.settings;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Every declaration, for validation and for the reference page. */
public final class SettingCatalog {
  /** The settings that one class declares. */
  public record Subject(String title, List<Setting<?>> settings) {}

  static final Subject REFUSED = subject("Refused unless at the default", RefusedSettings.class);

  public static final List<Subject> SUBJECTS =
      List.of(
          subject("Application", ApplicationSettings.class),
          subject("Resources", ResourceSettings.class),
          subject("JVMs", JvmSettings.class),
          subject("YARN", YarnSettings.class),
          subject("Logs", LogSettings.class),
          subject("Monitoring", MonitoringSettings.class),
          subject("Security", SecuritySettings.class),
          subject("Scheduling", SchedulerSettings.class),
          subject("Exclusion", ExclusionSettings.class),
          subject("Dynamic allocation", DynamicAllocationSettings.class),
          subject("Data", DataSettings.class),
          subject("Moving data", TransferSettings.class),
          subject("Files", FileSettings.class),
          subject("API", ApiSettings.class),
          subject("Comparing with Spark", CompareSettings.class),
          REFUSED);

  private SettingCatalog() {}

  public static List<Setting<?>> all() {
    List<Setting<?>> all = new ArrayList<>();
    for (Subject subject : SUBJECTS) {
      all.addAll(subject.settings());
    }
    return all;
  }

  /** The declaration of a key, of its family, or of the key that replaced it. */
  public static Optional<Setting<?>> declarationOf(String key) {
    for (Subject subject : SUBJECTS) {
      for (Setting<?> setting : subject.settings()) {
        String declared = setting.key();
        if (declared.endsWith("*")
            ? key.regionMatches(0, declared, 0, declared.length() - 1)
            : key.equals(declared) || Settings.formerKeys(declared).contains(key)) {
          return Optional.of(setting);
        }
      }
    }
    return Optional.empty();
  }

  private static Subject subject(String title, Class<?> declarations) {
    List<Setting<?>> settings = new ArrayList<>();
    for (Field field : declarations.getFields()) {
      try {
        settings.add((Setting<?>) field.get(null));
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
    return new Subject(title, List.copyOf(settings));
  }
}
