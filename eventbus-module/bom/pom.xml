<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- With no parent, whose managed versions would otherwise become the host's. -->
  <groupId>no.hendelse</groupId>
  <artifactId>hendelse-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <description>The versions of the library's artifacts, and of the Jackson that its API uses.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>no.hendelse</groupId>
        <artifactId>hendelse-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>no.hendelse</groupId>
        <artifactId>hendelse-artemis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>no.hendelse</groupId>
        <artifactId>hendelse-console</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>no.hendelse</groupId>
        <artifactId>hendelse-endpoints</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>no.hendelse</groupId>
        <artifactId>hendelse-webhooks</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>no.hendelse</groupId>
        <artifactId>hendelse-cloudevents</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>no.hendelse</groupId>
        <artifactId>hendelse-monitoring</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>no.hendelse</groupId>
        <artifactId>hendelse-http</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>no.hendelse</groupId>
        <artifactId>hendelse-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>no.hendelse</groupId>
        <artifactId>hendelse-launcher</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>tools.jackson.core</groupId>
        <artifactId>jackson-databind</artifactId>
        <version>3.3.0</version>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson.core</groupId>
        <artifactId>jackson-annotations</artifactId>
        <version>2.23</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <!-- So that spotless:apply in the root finds its version here too. -->
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
