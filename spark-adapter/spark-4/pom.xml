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
  <name>Invaract for Spark 4.0</name>
  <description>Checks a Spark 4.0 job against a YAML data contract and stops a breaking write.</description>

  <properties>
    <adapter.src>${project.basedir}/../src</adapter.src>
    <spark.line>spark4</spark.line>
    <scala.binary.version>2.13</scala.binary.version>
    <spark.binary.version>4.0</spark.binary.version>
    <spark.version>4.0.0</spark.version>
    <delta.version>4.0.0</delta.version>
    <jackson.version>2.18.2</jackson.version>
    <slf4j.version>2.0.16</slf4j.version>
  </properties>

  <dependencies>
    <!-- Here and not in the parent, so that shading takes it out of the published POM. -->
    <dependency>
      <groupId>com.invaract</groupId>
      <artifactId>invaract-enforcement</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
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
                  <version>${spark.version}</version>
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
