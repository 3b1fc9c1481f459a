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
  <name>Hendelse Library</name>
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
      <!-- Not in the default build, since it needs Git and the last release's commit. -->
      <id>api</id>
      <modules>
        <module>api-tests</module>
      </modules>
    </profile>
  </profiles>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <!-- This defines the public API, for Javadoc and for the checks in api-tests. See docs/releasing.md. -->
          <configuration>
            <sourceFileIncludes>
              <include>no/hendelse/bus/*.java</include>
              <include>no/hendelse/bus/bridge/*.java</include>
              <include>no/hendelse/bus/deadletters/*.java</include>
              <include>no/hendelse/bus/endpoints/*.java</include>
              <include>no/hendelse/bus/operations/*.java</include>
              <include>no/hendelse/bus/testkit/*.java</include>
              <include>no/hendelse/webhooks/*.java</include>
            </sourceFileIncludes>
            <!-- These are public only for the server or for the library's other artifacts. -->
            <sourceFileExcludes>
              <exclude>no/hendelse/bus/bridge/Unpacked.java</exclude>
              <exclude>no/hendelse/bus/operations/Activity.java</exclude>
              <exclude>no/hendelse/bus/operations/Backlog.java</exclude>
              <exclude>no/hendelse/bus/operations/Connections.java</exclude>
              <exclude>no/hendelse/bus/operations/Discards.java</exclude>
              <exclude>no/hendelse/bus/operations/ErasedPeople.java</exclude>
              <exclude>no/hendelse/bus/operations/ExternalTopics.java</exclude>
              <exclude>no/hendelse/bus/operations/InstallationId.java</exclude>
              <exclude>no/hendelse/bus/operations/Intake.java</exclude>
              <exclude>no/hendelse/bus/operations/NodeLatencies.java</exclude>
              <exclude>no/hendelse/bus/operations/OperatorLog.java</exclude>
              <exclude>no/hendelse/bus/operations/Workloads.java</exclude>
              <exclude>no/hendelse/webhooks/WebhookResource.java</exclude>
              <exclude>no/hendelse/webhooks/WebhookSecrets.java</exclude>
            </sourceFileExcludes>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <!-- In verify and not in package, so that ./run does not wait for it. -->
        <artifactId>maven-source-plugin</artifactId>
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
