<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.invaract</groupId>
    <artifactId>invaract-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>invaract-notification-kafka</artifactId>
  <name>Invaract notification for Kafka</name>

  <dependencies>
    <dependency>
      <groupId>com.invaract</groupId>
      <artifactId>invaract-notification</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <version>${kafka.version}</version>
    </dependency>

    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
      <version>${kafka.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.invaract</groupId>
      <artifactId>invaract-notification</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>com.fasterxml.jackson.dataformat</groupId>
          <artifactId>jackson-dataformat-yaml</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Else a second build would shade the jar that the first one left. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <!-- The compression codecs are native code, which can't be relocated. Spark has them. -->
                <includes>
                  <include>org.apache.kafka:kafka-clients</include>
                </includes>
              </artifactSet>
              <relocations>
                <!-- Kafka's SASL providers would take the place of the job's own, in the whole JVM. -->
                <relocation>
                  <pattern>org/apache/kafka/common/security/\w+/internals/\w+Sasl(Client|Server)Provider</pattern>
                  <shadedPattern>com/invaract/verification/notification/kafka/internal/RelocatedSaslProvider</shadedPattern>
                  <rawString>true</rawString>
                </relocation>
                <!-- The job may have its own kafka-clients, of any version. -->
                <relocation>
                  <pattern>org.apache.kafka</pattern>
                  <shadedPattern>com.invaract.internal.shaded.org.apache.kafka</shadedPattern>
                  <!-- These are no classes, but the system properties by which a platform restricts Kafka clients. -->
                  <excludes>
                    <exclude>org.apache.kafka.automatic.config.providers</exclude>
                    <exclude>org.apache.kafka.disallowed.login.modules</exclude>
                    <exclude>org.apache.kafka.sasl.oauthbearer.allowed.urls</exclude>
                  </excludes>
                </relocation>
                <relocation>
                  <pattern>kafka/kafka-version.properties</pattern>
                  <shadedPattern>com/invaract/internal/shaded/kafka-version.properties</shadedPattern>
                  <rawString>true</rawString>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              </transformers>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>common/**</exclude>
                    <exclude>**/*.proto</exclude>
                    <exclude>org/apache/kafka/common/security/*/internals/*Sasl*Provider.class</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- Runs the broker tests on the shaded jar, beside the broker's own kafka-clients. -->
        <artifactId>maven-failsafe-plugin</artifactId>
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
