<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heddle</groupId>
    <artifactId>heddle</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>heddle-scala-benchmarks</artifactId>
  <packaging>pom</packaging>
  <description>The benchmark's programs in Scala, compiled against Apache Spark</description>

  <!-- Each module compiles the sources here. -->
  <modules>
    <module>spark-4</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.heddle</groupId>
      <artifactId>heddle-examples</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>scala-benchmarks</finalName>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>net.alchim31.maven</groupId>
          <artifactId>scala-maven-plugin</artifactId>
          <configuration>
            <sourceDir>${project.basedir}/../src/main/scala</sourceDir>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <!-- The jar brings the classes that it shares with the Java programs. -->
              <id>shared-classes</id>
              <phase>prepare-package</phase>
              <goals>
                <goal>unpack-dependencies</goal>
              </goals>
              <configuration>
                <includeArtifactIds>heddle-examples</includeArtifactIds>
                <includes>**/benchmark/Data*,**/benchmark/Job*,**/benchmark/Timing*</includes>
                <outputDirectory>${project.build.outputDirectory}</outputDirectory>
                <!-- Without this, a changed class would keep its old copy. -->
                <overWriteReleases>true</overWriteReleases>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <!-- Only slow tests use the jar for Scala 2.12, so the default build leaves it out. -->
      <id>full</id>
      <modules>
        <module>spark-3</module>
      </modules>
    </profile>
  </profiles>
</project>
