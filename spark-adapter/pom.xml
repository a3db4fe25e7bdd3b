<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.invaract</groupId>
    <artifactId>invaract-spark-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>parent/pom.xml</relativePath>
  </parent>

  <artifactId>invaract-spark-adapter_2.12</artifactId>
  <name>Invaract for Spark on Scala 2.12</name>
  <description>Checks a Spark 3.5 job against a YAML data contract and stops a breaking write.</description>

  <dependencies>
    <!-- Here and not in the parent, so that shading takes it out of the published POM. -->
    <dependency>
      <groupId>com.invaract</groupId>
      <artifactId>invaract-enforcement</artifactId>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>delta-spark_${scala.binary.version}</artifactId>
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
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- For HudiIT, which keeps it off the other tests' class path. -->
            <id>hudi</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <skip>${skipTests}</skip>
              <outputDirectory>${project.build.directory}/hudi</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.hudi</groupId>
                  <artifactId>hudi-spark3.5-bundle_2.12</artifactId>
                  <version>1.0.2</version>
                  <destFileName>bundle.jar</destFileName>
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
