package dev.heddle.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Cluster;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The engine is compiled against one version of Scala and of its other libraries. This links all of
 * it, and the API, against each Scala, and against the jars of each Spark home.
 */
class ScalaLibrariesIT {
  private static final Path JARS = Cluster.HOME.resolve("distribution/target/jars");

  /** Heddle's own classes count, since they inherit from Scala's and some are renamed. */
  private static final Pattern AFFECTED =
      Pattern.compile("scala/|com/twitter/chill/|dev/heddle/|org/apache/spark/");

  /** Methods, as {@code class.name}, whose code for the other version never runs under this one. */
  private static final Map<ScalaVersion, Set<String>> DEAD =
      Map.of(
          ScalaVersion.V2_12,
          Set.of(
              // These call what only Spark 4 has.
              "org.apache.spark.ContextInternals.cancelJobsWithTagWithFuture",
              "org.apache.spark.util.AccumulatorInternals.merged",
              // It asks 2.12's own map for the order instead.
              "dev.heddle.api.action.MapOrder.ofTrie",
              // Only 2.13's iterators ask for it.
              "dev.heddle.types.bridge.ScalaIterators$ToJava.knownSize"),
          ScalaVersion.V2_13,
          Set.of());

  private final SortedSet<String> problems = new TreeSet<>();
  private final Map<Class<?>, Map<String, Member>> declared = new HashMap<>();
  private Pattern affected = AFFECTED;
  private ClassLoader loader;

  @ParameterizedTest
  @EnumSource
  void everyClassLinks(ScalaVersion scala) throws IOException {
    Path main = JARS.resolve(RuntimeLayout.mainJar(scala));
    SortedSet<String> files = enginesClassFiles(main);
    assertThat(files).hasSizeGreaterThan(800);
    try (URLClassLoader engine =
        new URLClassLoader(
            new URL[] {main.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
      assertThat(engine.findResource("scala/Option.class").getPath())
          .contains("scala-library-" + scala);
      requireLinks(engine, files, scala);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theEngineLinksWithTheJarsOfASparkHome(Release release) throws IOException {
    SparkHome home = SparkHome.withJarsIn(release.home().resolve("jars")).orElseThrow();
    Arrangement arrangement =
        new Arrangement(home.scala(), Arrangement.Borrowing.LIBRARIES, Optional.of(home));
    List<URL> urls = new ArrayList<>();
    for (String entry : arrangement.classPath(JARS, "", List.of()).split(":", -1)) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    SortedSet<String> files = new TreeSet<>();
    for (String jar : arrangement.ownJars()) {
      if (jar.startsWith("heddle")) {
        addClassFiles(JARS.resolve(jar), files);
      }
    }
    if (release == Release.SPARK_3) {
      files.remove("dev/heddle/fronts/release/Spark4.class");
    }
    assertThat(files).hasSizeGreaterThan(800);
    affected = Pattern.compile("(?!java/|\\[)");
    try (URLClassLoader engine =
        new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader())) {
      requireLinks(engine, files, home.scala());
    }
  }

  private void requireLinks(ClassLoader engine, Set<String> files, ScalaVersion scala)
      throws IOException {
    loader = engine;
    for (String file : files) {
      ClassNode type = new ClassNode();
      try (InputStream in = engine.getResourceAsStream(file)) {
        new ClassReader(in).accept(type, ClassReader.SKIP_DEBUG);
      }
      check(type.name, () -> requireComplete(load(Type.getObjectType(type.name))));
      for (MethodNode method : type.methods) {
        String written = method.name.replaceAll("^lambda\\$|\\$\\d+$", "");
        String name = type.name.replace('/', '.') + "." + written;
        if (!DEAD.get(scala).contains(name)) {
          method.instructions.forEach(instruction -> check(name, () -> link(instruction)));
        }
      }
    }
    assertThat(String.join("\n", problems)).isEmpty();
  }

  private static SortedSet<String> enginesClassFiles(Path main) throws IOException {
    List<Path> jars = new ArrayList<>(List.of(main));
    try (JarFile jar = new JarFile(main.toFile())) {
      for (String entry : jar.getManifest().getMainAttributes().getValue("Class-Path").split(" ")) {
        assertThat(main.resolveSibling(entry)).exists();
        jars.add(main.resolveSibling(entry));
      }
    }
    jars.removeIf(path -> !path.getFileName().toString().startsWith("heddle"));
    if (!main.getParent().equals(JARS)) {
      // The main jar holds their classes, less those that Scala's own replace.
      jars.removeIf(path -> path.getFileName().toString().matches("heddle-(types|spark-api)-.*"));
    }
    SortedSet<String> files = new TreeSet<>();
    for (Path path : jars) {
      addClassFiles(path, files);
    }
    return files;
  }

  private static void addClassFiles(Path path, Set<String> files) throws IOException {
    try (JarFile jar = new JarFile(path.toFile())) {
      jar.stream().map(ZipEntry::getName).filter(n -> n.endsWith(".class")).forEach(files::add);
    }
  }

  private interface Step {
    void run() throws ClassNotFoundException;
  }

  private void check(String user, Step step) {
    try {
      step.run();
    } catch (ClassNotFoundException | LinkageError e) {
      problems.add(user + ": " + e);
    }
  }

  /** Listing a class's members also makes the JVM verify it. */
  private void requireComplete(Class<?> type) {
    declaredBy(type);
    if (Modifier.isAbstract(type.getModifiers())) {
      return;
    }
    // These are the most specific ones, so a signature that comes twice is ambiguous.
    Set<String> seen = new TreeSet<>();
    for (Method method : type.getMethods()) {
      if (Modifier.isAbstract(method.getModifiers()) || !seen.add(signature(method))) {
        problems.add(type.getName() + " does not implement " + method);
      }
    }
  }

  private void link(AbstractInsnNode instruction) throws ClassNotFoundException {
    if (instruction instanceof MethodInsnNode call) {
      link(call.owner, call.name + call.desc, call.itf, call.getOpcode() == Opcodes.INVOKESTATIC);
    } else if (instruction instanceof FieldInsnNode field) {
      link(field.owner, field.name + field.desc, null, field.getOpcode() <= Opcodes.PUTSTATIC);
    } else if (instruction instanceof TypeInsnNode use) {
      load(Type.getObjectType(use.desc));
    } else if (instruction instanceof LdcInsnNode constant && constant.cst instanceof Type type) {
      load(type);
    } else if (instruction instanceof InvokeDynamicInsnNode site) {
      load(Type.getType(site.desc));
      for (Object argument : site.bsmArgs) {
        if (argument instanceof Type type) {
          load(type);
        } else if (argument instanceof Handle target) {
          boolean isStatic = target.getTag() == Opcodes.H_INVOKESTATIC;
          link(
              target.getOwner(),
              target.getName() + target.getDesc(),
              target.isInterface(),
              isStatic);
        }
      }
    }
  }

  /**
   * @param inInterface null for a field, whose reference does not say
   */
  private void link(String owner, String signature, Boolean inInterface, boolean isStatic)
      throws ClassNotFoundException {
    if (!affected.matcher(owner).lookingAt()) {
      return;
    }
    Class<?> type = load(Type.getObjectType(owner));
    Member member =
        (signature.startsWith("<") ? Stream.<Class<?>>of(type) : lineage(type))
            .flatMap(declarer -> Optional.ofNullable(declaredBy(declarer).get(signature)).stream())
            .findFirst()
            .orElseThrow(() -> new LinkageError(owner + " has no " + signature));
    if (Modifier.isStatic(member.getModifiers()) != isStatic
        || (inInterface != null && inInterface != type.isInterface())) {
      throw new IncompatibleClassChangeError(owner + "." + signature);
    }
  }

  private static Stream<Class<?>> lineage(Class<?> type) {
    Class<?> parent = type.isInterface() ? Object.class : type.getSuperclass();
    Stream<Class<?>> parents =
        Stream.concat(Stream.ofNullable(parent), Stream.of(type.getInterfaces()));
    return Stream.concat(Stream.of(type), parents.flatMap(ScalaLibrariesIT::lineage));
  }

  private Map<String, Member> declaredBy(Class<?> type) {
    return declared.computeIfAbsent(
        type,
        key -> {
          Map<String, Member> members = new HashMap<>();
          for (var field : type.getDeclaredFields()) {
            members.put(field.getName() + field.getType().descriptorString(), field);
          }
          for (var constructor : type.getDeclaredConstructors()) {
            members.put("<init>" + Type.getConstructorDescriptor(constructor), constructor);
          }
          for (Method method : type.getDeclaredMethods()) {
            members.put(signature(method), method);
          }
          return members;
        });
  }

  private static String signature(Method method) {
    return method.getName() + Type.getMethodDescriptor(method);
  }

  /** Loads every class that a type names, and returns an array's element or a method's result. */
  private Class<?> load(Type type) throws ClassNotFoundException {
    if (type.getSort() == Type.METHOD) {
      for (Type argument : type.getArgumentTypes()) {
        load(argument);
      }
      return load(type.getReturnType());
    }
    return switch (type.getSort()) {
      case Type.ARRAY -> load(type.getElementType());
      case Type.OBJECT -> Class.forName(type.getClassName(), false, loader);
      default -> void.class;
    };
  }
}
