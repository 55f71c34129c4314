package dev.heddle.integration;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each module never sees, beyond what the order of the build already rules out. */
class ArchitectureTest {
  @ParameterizedTest
  @CsvSource({
    "dev.heddle.executor, org.apache.hadoop.yarn..",
    "dev.heddle.scheduler, org.apache.. io.grpc..",
    "dev.heddle.dataflow, io.grpc.. org.apache.hadoop.yarn..",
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

  private static JavaClasses classesOf(String module) {
    return new ClassFileImporter().importPackages(module);
  }
}
