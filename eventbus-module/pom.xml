<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>no.hendelse</groupId>
    <artifactId>hendelse-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>eventbus-module</artifactId>
  <packaging>pom</packaging>
  <description>The event bus library. It knows no booking or payment.</description>

  <dependencies>
    <dependency>
      <groupId>jakarta.platform</groupId>
      <artifactId>jakarta.jakartaee-api</artifactId>
    </dependency>
  </dependencies>

  <modules>
    <module>bom</module>
    <module>core</module>
    <module>operations</module>
    <module>bridges</module>
    <module>artemis</module>
    <module>kafka</module>
    <module>rabbitmq</module>
    <module>nats</module>
    <module>redis</module>
    <module>http</module>
    <module>endpoints</module>
    <module>console</module>
    <module>webhooks</module>
    <module>cloudevents</module>
    <module>monitoring</module>
    <module>testkit</module>
  </modules>

  <profiles>
    <profile>
      <!-- ./run has no use for these, or for their downloads. -->
      <id>tests</id>
      <activation>
        <property><name>!maven.test.skip</name></property>
      </activation>
      <modules>
        <module>test-fixtures</module>
        <module>engine-tests</module>
      </modules>
    </profile>
    <profile>
      <id>javadoc</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <excludePackageNames>no.hendelse.bus.internal,no.hendelse.bus.internal.*</excludePackageNames>
              <doclint>all,-missing</doclint>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals><goal>jar</goal></goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>

  <!-- In verify and not in package, so that ./run does not wait for it. -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <version>3.4.0</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals><goal>jar-no-fork</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
