package dev.heddle.yarn.staging;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.ivy.Ivy;
import org.apache.ivy.core.module.descriptor.DefaultDependencyDescriptor;
import org.apache.ivy.core.module.descriptor.DefaultExcludeRule;
import org.apache.ivy.core.module.descriptor.DefaultModuleDescriptor;
import org.apache.ivy.core.module.id.ArtifactId;
import org.apache.ivy.core.module.id.ModuleId;
import org.apache.ivy.core.module.id.ModuleRevisionId;
import org.apache.ivy.core.report.ArtifactDownloadReport;
import org.apache.ivy.core.report.ResolveReport;
import org.apache.ivy.core.resolve.ResolveOptions;
import org.apache.ivy.core.settings.IvySettings;
import org.apache.ivy.plugins.matcher.ExactPatternMatcher;
import org.apache.ivy.plugins.resolver.ChainResolver;
import org.apache.ivy.plugins.resolver.IBiblioResolver;
import org.apache.ivy.util.DefaultMessageLogger;
import org.apache.ivy.util.Message;

/** Resolves {@code --packages} with Ivy, into the cache that Spark uses. */
public final class Packages {
  private static final String CONFIGURATION = "default";

  /**
   * The artifacts that Heddle or the Spark home supplies. Connectors, such as spark-avro, are not
   * among them.
   */
  private static final List<String> SPARKS_OWN =
      List.of(
          "core",
          "catalyst",
          "sql",
          "sql-api",
          "hive",
          "mllib",
          "mllib-local",
          "graphx",
          "streaming");

  private Packages() {}

  public static List<Path> resolve(Settings settings) throws IOException {
    // Silence Ivy, which logs to standard output. Its problems are in the report too.
    Message.setDefaultLogger(new DefaultMessageLogger(-1));
    DefaultModuleDescriptor module = module(settings);
    try {
      Ivy ivy = Ivy.newInstance(ivySettings(settings));
      ResolveOptions options =
          new ResolveOptions().setConfs(new String[] {CONFIGURATION}).setOutputReport(false);
      ResolveReport report = ivy.resolve(module, options);
      ModuleRevisionId id = module.getModuleRevisionId();
      ivy.getResolutionCacheManager().getResolvedIvyFileInCache(id).delete();
      ivy.getResolutionCacheManager().getResolvedIvyPropertiesInCache(id).delete();
      if (report.hasError()) {
        throw new InvalidSettingException(
            "Cannot resolve --packages: "
                + String.join("; ", report.getAllProblemMessages())
                + ". Check the coordinates, or add a repository with --repositories.");
      }
      List<Path> jars = new ArrayList<>();
      for (ArtifactDownloadReport artifact : report.getAllArtifactsReports()) {
        if (artifact.getExt().equals("jar") && artifact.getLocalFile() != null) {
          jars.add(artifact.getLocalFile().toPath());
        }
      }
      return jars;
    } catch (ParseException e) {
      throw new InvalidSettingException("Cannot resolve --packages: " + e.getMessage());
    }
  }

  private static DefaultModuleDescriptor module(Settings settings) {
    // A name of its own keeps concurrent submissions apart in the cache.
    DefaultModuleDescriptor module =
        DefaultModuleDescriptor.newDefaultInstance(
            ModuleRevisionId.newInstance("dev.heddle", "submission-" + UUID.randomUUID(), "1"));
    for (String coordinates : settings.get(ApplicationSettings.PACKAGES)) {
      String[] parts = split(coordinates, "--packages", "group:artifact:version");
      DefaultDependencyDescriptor dependency =
          new DefaultDependencyDescriptor(
              ModuleRevisionId.newInstance(parts[0], parts[1], parts[2]), false, false);
      dependency.addDependencyConfiguration(CONFIGURATION, CONFIGURATION);
      module.addDependency(dependency);
    }
    List<String> excluded = new ArrayList<>(List.of("org.scala-lang:scala-library"));
    for (String part : SPARKS_OWN) {
      for (ScalaVersion scala : ScalaVersion.values()) {
        excluded.add("org.apache.spark:spark-" + part + "_" + scala);
      }
    }
    excluded.addAll(settings.get(ApplicationSettings.EXCLUDED_PACKAGES));
    for (String coordinates : excluded) {
      String[] parts = split(coordinates, "--exclude-packages", "group:artifact");
      DefaultExcludeRule rule =
          new DefaultExcludeRule(
              new ArtifactId(new ModuleId(parts[0], parts[1]), "*", "*", "*"),
              ExactPatternMatcher.INSTANCE,
              null);
      rule.addConfiguration(CONFIGURATION);
      module.addExcludeRule(rule);
    }
    return module;
  }

  private static String[] split(String coordinates, String flag, String form) {
    String[] parts = coordinates.split("[:/]", -1);
    if (parts.length != form.split(":").length || List.of(parts).contains("")) {
      throw new InvalidSettingException(
          flag + " has '" + coordinates + "', but takes " + form + ".");
    }
    return parts;
  }

  private static IvySettings ivySettings(Settings settings) throws IOException, ParseException {
    String home = System.getProperty("user.home");
    File directory =
        new File(settings.find(ApplicationSettings.IVY_DIRECTORY).orElse(home + "/.ivy2.5.2"));
    IvySettings ivy = new IvySettings();
    ivy.setDefaultIvyUserDir(directory.getAbsoluteFile());
    ivy.setDefaultCache(new File(directory, "cache").getAbsoluteFile());
    ChainResolver chain = new ChainResolver();
    chain.setName("spark-submit");
    chain.setReturnFirst(true);
    for (String repository : settings.get(ApplicationSettings.REPOSITORIES)) {
      chain.add(maven(repository));
    }
    Optional<String> file = settings.find(ApplicationSettings.IVY_SETTINGS);
    if (file.isPresent()) {
      ivy.load(new File(file.get().replaceFirst("^file:", "")));
      if (ivy.getDefaultResolver() != null) {
        chain.add(ivy.getDefaultResolver());
      }
    } else {
      chain.add(maven(IBiblioResolver.DEFAULT_M2_ROOT));
      // Last, because it often holds a package's description without the jar.
      chain.add(maven(Path.of(home, ".m2", "repository").toUri().toString()));
    }
    ivy.addResolver(chain);
    ivy.setDefaultResolver(chain.getName());
    return ivy;
  }

  private static IBiblioResolver maven(String root) {
    IBiblioResolver resolver = new IBiblioResolver();
    resolver.setName("repository-" + Integer.toHexString(root.hashCode()));
    resolver.setM2compatible(true);
    resolver.setRoot(root);
    return resolver;
  }
}
