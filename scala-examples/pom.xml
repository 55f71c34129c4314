<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heddle</groupId>
    <artifactId>heddle</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>heddle-scala-examples</artifactId>
  <packaging>pom</packaging>
  <description>Example programs in Scala, compiled against Apache Spark</description>

  <!-- Each module compiles the sources here. -->
  <modules>
    <module>spark-3</module>
    <module>spark-4</module>
  </modules>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>net.alchim31.maven</groupId>
          <artifactId>scala-maven-plugin</artifactId>
          <configuration>
            <sourceDir>${project.basedir}/../src/main/scala</sourceDir>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
