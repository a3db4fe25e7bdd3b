<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.invaract</groupId>
    <artifactId>invaract-spark-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../parent/pom.xml</relativePath>
  </parent>

  <artifactId>invaract-spark-matrix</artifactId>
  <packaging>pom</packaging>
  <name>Invaract for Spark: the tests on another Spark</name>
  <description>Runs classes that are already built on the Spark that dev/matrix names. It compiles nothing.</description>

  <properties>
    <root>${project.basedir}/../..</root>
    <!-- The module that built the classes. -->
    <built>${root}/spark-adapter/spark-4</built>
    <test.classes>${built}/target/test-classes</test.classes>
    <run>run</run>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <workingDirectory>${built}</workingDirectory>
          <classesDirectory>${built}/target/classes</classesDirectory>
          <testClassesDirectory>${test.classes}</testClassesDirectory>
          <additionalClasspathElements>
            <element>${root}/contract-model/target/classes</element>
            <element>${root}/verification-core/target/classes</element>
            <element>${root}/notification/target/classes</element>
            <element>${root}/notification/target/invaract-notification-${project.version}-tests.jar</element>
            <element>${root}/enforcement/target/classes</element>
          </additionalClasspathElements>
          <systemPropertyVariables>
            <compiled.classpath.file>${built}/target/spark.classpath</compiled.classpath.file>
          </systemPropertyVariables>
          <reportsDirectory>${project.build.directory}/${run}</reportsDirectory>
          <tempDir>${run}-fork</tempDir>
          <failIfNoTests>true</failIfNoTests>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>delta</id>
      <dependencies>
        <dependency>
          <groupId>io.delta</groupId>
          <artifactId>${delta.artifact}_${scala.binary.version}</artifactId>
          <version>${delta.version}</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>iceberg</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.iceberg</groupId>
          <artifactId>iceberg-spark-runtime-${spark.binary.version}_${scala.binary.version}</artifactId>
          <version>${iceberg.version}</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>pipelines</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-pipelines_${scala.binary.version}</artifactId>
          <version>${spark.version}</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
