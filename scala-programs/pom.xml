<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heddle</groupId>
    <artifactId>heddle</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>heddle-scala-programs</artifactId>
  <packaging>pom</packaging>
  <description>Scala test programs, compiled against Apache Spark and not against Heddle</description>

  <!-- Each module compiles the sources here, and its own for what only its Spark has. -->
  <modules>
    <module>spark-3</module>
    <module>spark-4</module>
  </modules>

  <properties>
    <scala.version>2.13.18</scala.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.scala-lang</groupId>
        <artifactId>scala-library</artifactId>
        <version>${scala.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <finalName>scala-programs</finalName>
    <sourceDirectory>src/main/scala</sourceDirectory>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <executions>
            <execution>
              <!-- The random pipelines in Scala build on those in Java. -->
              <id>pipelines</id>
              <phase>process-resources</phase>
              <goals>
                <goal>compile</goal>
              </goals>
              <configuration>
                <compileSourceRoots>
                  <root>${project.basedir}/../../spark-programs/src/main/java</root>
                </compileSourceRoots>
                <includes>
                  <include>**/pipelines/*.java</include>
                  <include>**/Report.java</include>
                </includes>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>net.alchim31.maven</groupId>
          <artifactId>scala-maven-plugin</artifactId>
          <configuration>
            <sourceDir>${project.basedir}/../src/main/scala</sourceDir>
            <!-- The plugin leaves the classes of the Java pipelines off its class path. -->
            <args>
              <arg>-bootclasspath</arg>
              <arg>${project.build.outputDirectory}</arg>
            </args>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <!-- The jar brings its own database, as an application brings its driver. -->
              <id>database</id>
              <phase>prepare-package</phase>
              <goals>
                <goal>unpack-dependencies</goal>
              </goals>
              <configuration>
                <includeArtifactIds>h2</includeArtifactIds>
                <includes>org/h2/**</includes>
                <outputDirectory>${project.build.outputDirectory}</outputDirectory>
              </configuration>
            </execution>
            <execution>
              <id>spark-class-path</id>
              <phase>package</phase>
              <goals>
                <goal>build-classpath</goal>
              </goals>
              <configuration>
                <silent>true</silent>
                <outputFile>${project.build.directory}/spark.classpath</outputFile>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
