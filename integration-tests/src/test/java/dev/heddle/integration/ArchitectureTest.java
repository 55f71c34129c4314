package dev.heddle.integration;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of the code's layout, beyond what the order of the build already enforces. */
class ArchitectureTest {
  private static final JavaClasses ENGINE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.heddle");

  @ParameterizedTest
  @CsvSource({
    "dev.heddle.api, org.apache.hadoop.yarn.. dev.heddle.yarn.. dev.heddle.master..",
    "dev.heddle.monitoring, org.apache.hadoop.yarn..",
    "dev.heddle.driver, org.apache.hadoop.yarn..",
    "dev.heddle.executor, org.apache.hadoop.yarn..",
    "dev.heddle.scheduler, org.apache.. io.grpc..",
    "dev.heddle.dataflow, io.grpc.. org.apache.hadoop.yarn..",
    "dev.heddle.metrics, io.grpc.. org.apache.hadoop..",
    "dev.heddle.bootstrap, io.grpc.. org.apache.hadoop.."
  })
  void aModuleKeepsToItsOwnLibraries(String module, String forbidden) {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden.split(" "))
        .check(classesOf(module));
  }

  @Test
  void theSchedulerHasNoThreadAndNoClock() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            Thread.class, java.util.concurrent.Executor.class, java.time.Clock.class, Instant.class)
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .check(classesOf("dev.heddle.scheduler"));
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("dev.heddle.(**)").should().beFreeOfCycles().check(ENGINE);
  }

  @Test
  void oneNameMeansOneClass() {
    Map<String, List<JavaClass>> byName =
        ENGINE.stream()
            .filter(JavaClass::isTopLevelClass)
            .filter(type -> !type.getSimpleName().equals("package-info"))
            .filter(type -> !type.getPackageName().equals("dev.heddle.protocol.wire"))
            .collect(groupingBy(JavaClass::getSimpleName));
    assertThat(byName.values()).isNotEmpty().filteredOn(named -> named.size() > 1).isEmpty();
  }

  private static JavaClasses classesOf(String module) {
    return ENGINE.that(JavaClass.Predicates.resideInAPackage(module + ".."));
  }
}
