<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>no.hendelse</groupId>
    <artifactId>eventbus-module</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>hendelse-endpoints</artifactId>
  <name>Hendelse Endpoints</name>
  <description>Outbound webhooks: signed, in order and retried.</description>

  <dependencies>
    <dependency>
      <groupId>no.hendelse</groupId>
      <artifactId>hendelse-bridges</artifactId>
    </dependency>
    <dependency>
      <groupId>no.hendelse</groupId>
      <artifactId>hendelse-http</artifactId>
    </dependency>
    <dependency>
      <groupId>io.smallrye.config</groupId>
      <artifactId>smallrye-config</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.client5</groupId>
      <artifactId>httpclient5</artifactId>
      <version>5.6.5</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The HTTP client needs this module of the JDK, which WildFly hides unless a manifest asks for it. -->
          <archive><manifestEntries><Dependencies>jdk.net</Dependencies></manifestEntries></archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
