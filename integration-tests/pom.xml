<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heddle</groupId>
    <artifactId>heddle</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>heddle-integration-tests</artifactId>
  <description>Tests through spark-submit, on real YARN containers</description>

  <dependencies>
    <dependency>
      <groupId>dev.heddle</groupId>
      <artifactId>heddle-spark-api</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Only for the order of the build: the tests run it through the scripts. -->
    <dependency>
      <groupId>dev.heddle</groupId>
      <artifactId>heddle-distribution</artifactId>
      <scope>test</scope>
      <type>pom</type>
      <version>${project.version}</version>
    </dependency>
    <!-- Likewise. It must not bring Spark onto the class path. -->
    <dependency>
      <groupId>dev.heddle</groupId>
      <artifactId>heddle-spark-programs</artifactId>
      <scope>test</scope>
      <type>pom</type>
      <version>${project.version}</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
