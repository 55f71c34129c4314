package dev.heddle.master.yarn;

import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ApplicationAccessType;

/** Who besides its owner may see or kill an application, in YARN's form: "users groups". */
public final class AccessLists {
  private AccessLists() {}

  public static Map<ApplicationAccessType, String> of(Settings settings) {
    return Map.of(
        ApplicationAccessType.VIEW_APP,
        list(settings, MonitoringSettings.VIEWERS, SecuritySettings.VIEWER_GROUPS),
        ApplicationAccessType.MODIFY_APP,
        list(settings, SecuritySettings.MODIFIERS, SecuritySettings.MODIFIER_GROUPS));
  }

  private static String list(
      Settings settings, Setting<List<String>> userList, Setting<List<String>> groupList) {
    List<String> users = new ArrayList<>(settings.get(userList));
    users.addAll(settings.get(SecuritySettings.ADMINISTRATORS));
    List<String> groups = new ArrayList<>(settings.get(groupList));
    groups.addAll(settings.get(SecuritySettings.ADMINISTRATOR_GROUPS));
    return users.contains("*") || groups.contains("*")
        ? "*"
        : String.join(",", users) + " " + String.join(",", groups);
  }
}
