package dev.heddle.driver.planning;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.SettingType;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.scheduler.model.SchedulerConfig.Pool;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the file that declares FAIR pools. */
final class FairPools {
  private static final String RESOURCE = "fairscheduler.xml";
  private static final Setting<Integer> WEIGHT =
      new Setting<>("weight", SettingType.POSITIVE, "1", "Its share relative to other pools.");
  private static final Setting<Integer> MIN_SHARE =
      new Setting<>("minShare", SettingType.COUNT, "0", "Slots it gets before any are shared.");
  private static final Setting<String> MODE =
      new Setting<>("schedulingMode", SettingType.oneOf("FIFO", "FAIR"), "FIFO", "Among its jobs.");

  /** Without a pool file, the jobs of the default pool share it fairly, as on Spark. */
  private static final Map<String, Pool> WITHOUT_A_FILE = Map.of("default", new Pool(1, 0, true));

  private FairPools() {}

  static Map<String, Pool> read(
      Settings settings, ClassLoader loader, Supplier<Configuration> configuration) {
    Optional<Path> path = settings.find(SchedulerSettings.POOL_FILE).map(Path::new);
    String source = path.map(Path::toString).orElse(RESOURCE);
    try (InputStream in =
        path.isPresent()
            ? path.get().getFileSystem(configuration.get()).open(path.get())
            : loader.getResourceAsStream(RESOURCE)) {
      return in == null ? WITHOUT_A_FILE : parse(in, source);
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new InvalidSettingException(
          "Cannot read the pools in %s (%s): %s"
              .formatted(source, SchedulerSettings.POOL_FILE.key(), e));
    }
  }

  private static Map<String, Pool> parse(InputStream in, String source)
      throws IOException, SAXException, ParserConfigurationException {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
    // Without a document type there are no entities, which could read other files.
    factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
    DocumentBuilder parser = factory.newDocumentBuilder();
    // The default handler would also print the error.
    parser.setErrorHandler(new DefaultHandler());
    NodeList elements = parser.parse(in).getElementsByTagName("pool");
    Map<String, Pool> pools = new LinkedHashMap<>();
    for (int at = 0; at < elements.getLength(); at++) {
      Element pool = (Element) elements.item(at);
      pools.put(
          pool.getAttribute("name").strip(),
          new Pool(
              value(pool, WEIGHT, source),
              value(pool, MIN_SHARE, source),
              value(pool, MODE, source).equals("FAIR")));
    }
    return pools;
  }

  private static <T> T value(Element pool, Setting<T> property, String source) {
    NodeList given = pool.getElementsByTagName(property.key());
    String text = given.getLength() == 0 ? "" : given.item(0).getTextContent().strip();
    String where = property.key() + " of pool '" + pool.getAttribute("name") + "' in " + source;
    return text.isEmpty() ? new Settings(Map.of()).get(property) : property.parse(text, where);
  }
}
