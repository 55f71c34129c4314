package dev.heddle.yarn.reach;

import dev.heddle.bootstrap.loading.StandIns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the classes that a text, such as a setting's value or an argument, leads to by name. */
final class Names {
  private static final Pattern CLASS = Pattern.compile("[a-z][\\w.]*\\.[A-Z][\\w$]*");
  private static final Pattern SIMPLE = Pattern.compile("[A-Z][a-z]\\w*");
  private static final Pattern SEPARATOR = Pattern.compile("[,=]");
  private static final String FILE_SYSTEMS = "org/apache/hadoop/fs/";

  /** The file systems that come in connectors, by scheme. */
  private static final Map<String, String> CONNECTORS =
      Map.of(
          "s3a", FILE_SYSTEMS + "s3a/S3AFileSystem",
          "abfs", FILE_SYSTEMS + "azurebfs/AzureBlobFileSystem",
          "abfss", FILE_SYSTEMS + "azurebfs/AzureBlobFileSystem",
          "wasb", FILE_SYSTEMS + "azure/NativeAzureFileSystem",
          "wasbs", FILE_SYSTEMS + "azure/NativeAzureFileSystem",
          "adl", FILE_SYSTEMS + "adl/AdlFileSystem",
          "oss", FILE_SYSTEMS + "aliyun/oss/AliyunOSSFileSystem",
          "cosn", FILE_SYSTEMS + "cosn/CosNFileSystem",
          "ofs", FILE_SYSTEMS + "ozone/RootedOzoneFileSystem",
          "gs", "com/google/cloud/hadoop/fs/gcs/GoogleHadoopFileSystem");

  private Names() {}

  /** The internal names of what looks like a class in the text, and of its URLs' file systems. */
  static List<String> in(String text) {
    List<String> names = fileSystemsIn(text);
    for (String entry : SEPARATOR.split(text, -1)) {
      String name = entry.strip();
      // Heddle accepts the names of Spark's codecs, and has stand-ins for classes that are only
      // registered with Kryo.
      if (CLASS.matcher(name).matches()
          && !name.startsWith("org.apache.spark.io.")
          && !StandIns.isOnlyRegistered(name)) {
        names.add(name.replace('.', '/'));
      }
    }
    return names;
  }

  /** The parts of the text, between commas and equals signs, that could be simple class names. */
  static List<String> simpleIn(String text) {
    List<String> names = new ArrayList<>();
    for (String entry : SEPARATOR.split(text, -1)) {
      if (SIMPLE.matcher(entry).matches()) {
        names.add(entry);
      }
    }
    return names;
  }

  private static List<String> fileSystemsIn(String text) {
    List<String> names = new ArrayList<>();
    for (int end = text.indexOf("://"); end >= 0; end = text.indexOf("://", end + 1)) {
      int start = end;
      while (start > 0 && Character.isLetterOrDigit(text.charAt(start - 1))) {
        start--;
      }
      String connector = CONNECTORS.get(text.substring(start, end));
      if (connector != null) {
        names.add(connector);
      }
    }
    return names;
  }
}
