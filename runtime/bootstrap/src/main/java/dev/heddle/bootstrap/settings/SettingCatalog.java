package dev.heddle.bootstrap.settings;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Every declaration, for validation and for the reference page. */
public final class SettingCatalog {
  /** The settings that one class declares. */
  public record Subject(String title, List<Setting<?>> settings) {}

  public static final List<Subject> SUBJECTS =
      List.of(
          subject("Application", ApplicationSettings.class),
          subject("Resources", ResourceSettings.class),
          subject("JVMs", JvmSettings.class),
          subject("YARN", YarnSettings.class),
          subject("Scheduling", SchedulerSettings.class),
          subject("Exclusion", ExclusionSettings.class),
          subject("Dynamic allocation", DynamicAllocationSettings.class),
          subject("Data", DataSettings.class));

  private SettingCatalog() {}

  public static List<Setting<?>> all() {
    List<Setting<?>> all = new ArrayList<>();
    for (Subject subject : SUBJECTS) {
      all.addAll(subject.settings());
    }
    return all;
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
