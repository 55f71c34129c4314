package dev.heddle.yarn.version;

import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.yarn.linkage.ClassSummary;
import dev.heddle.yarn.linkage.ClassSummary.Reference;
import dev.heddle.yarn.linkage.Linker;
import dev.heddle.yarn.linkage.ProgramJar;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Tells what one class shows of the Scala version that it was compiled for. */
final class ClassEvidence implements Closeable {
  private static final String BEFORE_2_13 = ClassSummary.SCALA_SIGNATURE + 0;

  private final Linker older;
  private final Linker newer;

  ClassEvidence(List<ProgramJar> jars) throws IOException {
    this.older = new Linker(ScalaVersion.V2_12, jars);
    this.newer = new Linker(ScalaVersion.V2_13, jars);
  }

  /** The Scala version that compiled the class, or else the only one under which it links. */
  Optional<ScalaVersion> of(ClassSummary type) throws IOException {
    if (type.isBeforeScala212()) {
      return Optional.empty();
    }
    if (type.marks().contains(BEFORE_2_13)) {
      return Optional.of(ScalaVersion.V2_12);
    }
    // Scala 3 leaves the second mark, and uses 2.13's library.
    if (type.marks().contains(ClassSummary.SCALA_SIGNATURE + 2) || type.marks().contains("TASTY")) {
      return Optional.of(ScalaVersion.V2_13);
    }
    boolean needsNewer = missingFrom(ScalaVersion.V2_12, type).isPresent();
    boolean needsOlder = missingFrom(ScalaVersion.V2_13, type).isPresent();
    return needsOlder == needsNewer
        ? Optional.empty()
        : Optional.of(needsOlder ? ScalaVersion.V2_12 : ScalaVersion.V2_13);
  }

  /**
   * Scala 2.11 may also write Java 8's format. It still makes a class of each closure, so only code
   * with such classes is searched for a member of Predef that neither library has.
   */
  boolean isTooOld(ClassSummary type) throws IOException {
    boolean closureClasses = false;
    for (String used : type.usedClasses()) {
      closureClasses |= used.contains("$$anonfun$");
    }
    for (Reference used : closureClasses ? type.usedMembers() : List.<Reference>of()) {
      if (used.owner().startsWith("scala/Predef")
          && !older.resolves(used)
          && !newer.resolves(used)) {
        return true;
      }
    }
    return type.isBeforeScala212();
  }

  /** Something that the class uses, and that only the other version has. */
  Optional<String> missingFrom(ScalaVersion scala, ClassSummary type) throws IOException {
    Linker here = scala == ScalaVersion.V2_12 ? older : newer;
    Linker other = scala == ScalaVersion.V2_12 ? newer : older;
    for (String used : type.usedClasses()) {
      if (mayDiffer(used) && !here.has(used) && other.has(used)) {
        return Optional.of(used.replace('/', '.'));
      }
    }
    for (Reference used : type.usedMembers()) {
      if ((mayDiffer(used.owner()) || used.descriptor().contains("scala/collection/"))
          && !here.resolves(used)
          && other.resolves(used)) {
        return Optional.of(used.toString());
      }
    }
    return Optional.empty();
  }

  /** Whether a class may differ by version. Tuples do not, which spares most Java programs. */
  private static boolean mayDiffer(String className) {
    return className.startsWith(ProgramJar.SCALA) && !className.startsWith("scala/Tuple");
  }

  @Override
  public void close() throws IOException {
    older.close();
    newer.close();
  }
}
