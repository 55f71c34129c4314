package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.FRACTION;
import static dev.heddle.bootstrap.settings.SettingType.LIST;
import static dev.heddle.bootstrap.settings.SettingType.POSITIVE;

import java.util.List;

/** How records are partitioned, encoded and kept. */
public final class DataSettings {
  public static final Setting<Integer> DEFAULT_PARALLELISM =
      new Setting<>(
          "spark.default.parallelism",
          POSITIVE,
          null,
          "Partitions where the program names no number. Unset, the cores asked for. On YARN it is"
              + " at least 2, and counts two executors if no number is given, as on Spark."
              + " Under dynamic allocation it follows the executors.");
  public static final Setting<String> SERIALIZER =
      new Setting<>(
          "spark.serializer",
          SettingType.oneOf(
              "org.apache.spark.serializer.JavaSerializer",
              "org.apache.spark.serializer.KryoSerializer"),
          "org.apache.spark.serializer.JavaSerializer",
          "With KryoSerializer, records need not be Serializable.");
  public static final Setting<List<String>> KRYO_REGISTRATORS =
      new Setting<>("spark.kryo.registrator", LIST, "", "KryoRegistrator classes to call.");
  public static final Setting<List<String>> KRYO_CLASSES =
      new Setting<>("spark.kryo.classesToRegister", LIST, "", "Classes to register with Kryo.");
  public static final Setting<Boolean> KRYO_REFERENCES =
      new Setting<>(
          "spark.kryo.referenceTracking",
          SettingType.BOOLEAN,
          "true",
          "Whether Kryo keeps shared references and cycles.");
  public static final Setting<Boolean> KRYO_REGISTRATION =
      new Setting<>(
          "spark.kryo.registrationRequired",
          SettingType.BOOLEAN,
          "false",
          "Whether Kryo refuses the program's unregistered classes.");
  public static final Setting<Double> MEMORY_FRACTION =
      new Setting<>(
          "spark.memory.fraction",
          FRACTION,
          "0.6",
          "Share of the heap for shuffles, caches and operators.");
  public static final Setting<List<String>> LOCAL_DIRECTORIES =
      new Setting<>(
          "spark.local.dir",
          LIST,
          null,
          "Scratch directories outside YARN containers. Unset, the JVM's temporary directory.");

  private DataSettings() {}
}
