package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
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
          "spark.kerberos.principal", TEXT, null, "Refused: Heddle does not support Kerberos.");
  public static final Setting<String> KEYTAB =
      new Setting<>(
          "spark.kerberos.keytab", TEXT, null, "Refused: Heddle does not support Kerberos.");
  public static final Setting<Boolean> NETWORK_ENCRYPTION =
      new Setting<>(
          "spark.network.crypto.enabled",
          BOOLEAN,
          "false",
          "Refused if true: Heddle does not encrypt its traffic.");
  public static final Setting<Boolean> SASL_ENCRYPTION =
      new Setting<>(
          "spark.authenticate.enableSaslEncryption",
          BOOLEAN,
          "false",
          "Refused if true, for the same reason.");
  public static final Setting<Boolean> SASL_ALWAYS =
      new Setting<>(
          "spark.network.sasl.serverAlwaysEncrypt",
          BOOLEAN,
          "false",
          "Refused if true, for the same reason.");
  public static final Setting<Boolean> TLS =
      new Setting<>("spark.ssl.enabled", BOOLEAN, "false", "Refused if true, for the same reason.");
  public static final Setting<Boolean> RPC_TLS =
      new Setting<>(
          "spark.ssl.rpc.enabled", BOOLEAN, "false", "Refused if true, for the same reason.");
  public static final Setting<Boolean> DISK_ENCRYPTION =
      new Setting<>(
          "spark.io.encryption.enabled",
          BOOLEAN,
          "false",
          "Refused if true: Heddle does not encrypt what it spills to disk.");

  static final List<Setting<?>> REFUSED =
      List.of(
          PRINCIPAL,
          KEYTAB,
          NETWORK_ENCRYPTION,
          SASL_ENCRYPTION,
          SASL_ALWAYS,
          TLS,
          RPC_TLS,
          DISK_ENCRYPTION);

  private SecuritySettings() {}
}
