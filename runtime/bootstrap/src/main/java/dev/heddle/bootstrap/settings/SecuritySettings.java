package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.FRACTION;
import static dev.heddle.bootstrap.settings.SettingType.LIST;
import static dev.heddle.bootstrap.settings.SettingType.TEXT;

import java.util.List;

/** Protection that a user may ask for. What Heddle cannot give is refused, never ignored. */
public final class SecuritySettings {
  public static final Setting<Boolean> AUTHENTICATE =
      new Setting<>(
          "spark.authenticate",
          BOOLEAN,
          "true",
          "Always on: every call carries a secret that is made for the application.");
  public static final Setting<String> PRINCIPAL =
      new Setting<>(
          "spark.kerberos.principal",
          TEXT,
          null,
          "The Kerberos principal to log in as, from the keytab.");
  public static final Setting<String> KEYTAB =
      new Setting<>(
          "spark.kerberos.keytab",
          TEXT,
          null,
          "A keytab on this machine. With it, the driver replaces delegation tokens before they"
              + " expire.");
  public static final Setting<List<String>> FILE_SYSTEMS =
      new Setting<>(
          "spark.kerberos.access.hadoopFileSystems",
          LIST,
          "",
          "Further file systems to fetch delegation tokens for.");
  public static final Setting<List<String>> UNRENEWED_FILE_SYSTEMS =
      new Setting<>(
          "spark.yarn.kerberos.renewal.excludeHadoopFileSystems",
          LIST,
          "",
          "Those of them whose tokens the ResourceManager cannot renew, such as another realm's.");
  public static final Setting<String> RENEWAL_CREDENTIALS =
      new Setting<>(
          "spark.kerberos.renewal.credentials",
          SettingType.oneOf("keytab"),
          "keytab",
          "Spark's ccache is refused: only a keytab replaces tokens.");
  public static final Setting<Double> RENEWAL_RATIO =
      new Setting<>(
          "spark.security.credentials.renewalRatio",
          FRACTION,
          "0.75",
          "The share of a token's life after which it is replaced.");
  public static final Setting<String> PROVIDER_SWITCHES =
      new Setting<>(
          "spark.security.credentials.*",
          TEXT,
          null,
          "SERVICE.enabled=false turns a HadoopDelegationTokenProvider off.");
  public static final Setting<Boolean> NETWORK_ENCRYPTION =
      new Setting<>(
          "spark.network.crypto.enabled",
          BOOLEAN,
          "false",
          "Puts all of Heddle's traffic under TLS, as it always is on a Kerberized cluster.");
  public static final Setting<Boolean> RPC_TLS =
      new Setting<>("spark.ssl.rpc.enabled", BOOLEAN, "false", "The same.");
  public static final Setting<Boolean> SASL_ENCRYPTION =
      new Setting<>("spark.authenticate.enableSaslEncryption", BOOLEAN, "false", "The same.");
  public static final Setting<Boolean> SASL_ALWAYS =
      new Setting<>("spark.network.sasl.serverAlwaysEncrypt", BOOLEAN, "false", "The same.");
  public static final Setting<Boolean> WEB_TLS =
      new Setting<>(
          "spark.ssl.enabled", BOOLEAN, "false", "Refused if true: Heddle serves no HTTPS.");
  public static final Setting<Boolean> UI_TLS =
      new Setting<>(
          "spark.ssl.ui.enabled", BOOLEAN, "false", "Refused if true, for the same reason.");
  public static final Setting<List<String>> UI_FILTERS =
      new Setting<>(
          "spark.ui.filters",
          LIST,
          "",
          "Refused unless the UI is off: Heddle runs no servlet filters.");
  public static final Setting<Boolean> DISK_ENCRYPTION =
      new Setting<>(
          "spark.io.encryption.enabled",
          BOOLEAN,
          "false",
          "Refused if true: Heddle does not encrypt what it spills to disk.");
  public static final Setting<List<String>> VIEWER_GROUPS =
      new Setting<>(
          "spark.ui.view.acls.groups",
          LIST,
          "",
          "Groups that may see the application in YARN, beside the users in spark.ui.view.acls.");
  public static final Setting<List<String>> MODIFIERS =
      new Setting<>(
          "spark.modify.acls", LIST, "", "Users who may kill the application, beside its owner.");
  public static final Setting<List<String>> MODIFIER_GROUPS =
      new Setting<>("spark.modify.acls.groups", LIST, "", "Groups that may kill the application.");
  public static final Setting<List<String>> ADMINISTRATORS =
      new Setting<>("spark.admin.acls", LIST, "", "Users who may do both.");
  public static final Setting<List<String>> ADMINISTRATOR_GROUPS =
      new Setting<>("spark.admin.acls.groups", LIST, "", "Groups that may do both.");

  static final List<Setting<?>> REFUSED = List.of(WEB_TLS, UI_TLS, DISK_ENCRYPTION);

  private SecuritySettings() {}

  public static boolean asksForEncryption(Settings settings) {
    return settings.get(NETWORK_ENCRYPTION)
        || settings.get(RPC_TLS)
        || settings.get(SASL_ENCRYPTION)
        || settings.get(SASL_ALWAYS);
  }
}
