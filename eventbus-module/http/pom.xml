<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>no.hendelse</groupId>
    <artifactId>eventbus-module</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>hendelse-http</artifactId>
  <name>Hendelse HTTP</name>
  <description>HTTP conventions that the console, the webhook intake and hosts share: problems, JSON bodies and pages.</description>

  <dependencies>
    <dependency>
      <groupId>no.hendelse</groupId>
      <artifactId>hendelse-operations</artifactId>
    </dependency>
  <dependency>
      <groupId>com.github.seancfoley</groupId>
      <artifactId>ipaddress</artifactId>
    </dependency>
    <dependency>
      <!-- A Problem needs a JAX-RS runtime. -->
      <groupId>org.glassfish.jersey.core</groupId>
      <artifactId>jersey-common</artifactId>
      <version>3.1.12</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
