<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>no.hendelse</groupId>
    <artifactId>eventbus-module</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>hendelse-api-tests</artifactId>
  <description>Holds the public API against the docs and against the last release.</description>

  <properties>
    <!-- The commit of 0.2.0. -->
    <last.release>c5f9f54e81eb763f6b638d897f9c7cd40f0332bf</last.release>
    <maven.install.skip>true</maven.install.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>no.hendelse</groupId>
      <artifactId>hendelse-endpoints</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>no.hendelse</groupId>
      <artifactId>hendelse-webhooks</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>no.hendelse</groupId>
      <artifactId>hendelse-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.siom79.japicmp</groupId>
      <artifactId>japicmp</artifactId>
      <version>0.27.0</version>
      <scope>test</scope>
    </dependency>
    <!-- The next two are what a server provides. The last release's sources need them to compile. -->
    <dependency>
      <groupId>org.eclipse.microprofile.config</groupId>
      <artifactId>microprofile-config-api</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-api</artifactId>
      <version>1.48.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables><last.release>${last.release}</last.release></systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
