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

  <artifactId>invaract-spark-adapter_2.13</artifactId>
  <name>Invaract for Spark on Scala 2.13</name>
  <description>Checks a job on Spark 3.5 to 4.3 against a YAML data contract and stops a breaking write.</description>

  <properties>
    <adapter.src>${project.basedir}/../src</adapter.src>
    <scala.binary.version>2.13</scala.binary.version>
    <spark.binary.version>4.1</spark.binary.version>
    <spark.version>4.1.4</spark.version>
    <spark.tests.version>4.1.2</spark.tests.version>
    <delta.version>4.4.1</delta.version>
    <iceberg.version>1.12.0</iceberg.version>
    <jackson.version>2.21.2</jackson.version>
    <slf4j.version>2.0.17</slf4j.version>
  </properties>

  <dependencies>
    <!-- Here and not in the parent, so that shading takes it out of the published POM. -->
    <dependency>
      <groupId>com.invaract</groupId>
      <artifactId>invaract-enforcement</artifactId>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>delta-spark_${spark.binary.version}_${scala.binary.version}</artifactId>
      <version>${delta.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-spark-runtime-${spark.binary.version}_${scala.binary.version}</artifactId>
      <version>${iceberg.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.invaract</groupId>
      <artifactId>invaract-notification</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-pipelines_${scala.binary.version}</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <id>main</id>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>${adapter.src}/main/spark4/java</sources>
            </configuration>
          </execution>
          <execution>
            <id>test</id>
            <goals>
              <goal>add-test-source</goal>
            </goals>
            <configuration>
              <sources>${adapter.src}/test/spark4/java</sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>connect</id>
            <configuration>
              <artifactItems combine.children="append">
                <artifactItem>
                  <groupId>org.apache.spark</groupId>
                  <artifactId>spark-connect-client-jvm_${scala.binary.version}</artifactId>
                  <version>${spark.tests.version}</version>
                  <destFileName>client.jar</destFileName>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
