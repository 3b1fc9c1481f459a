<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>no.hendelse</groupId>
    <artifactId>eventbus-module</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>hendelse-cloudevents</artifactId>
  <name>Hendelse CloudEvents</name>
  <description>Lets services outside the application publish CloudEvents.</description>

  <dependencies>
    <dependency>
      <groupId>no.hendelse</groupId>
      <artifactId>hendelse-bridges</artifactId>
    </dependency>
    <dependency>
      <groupId>no.hendelse</groupId>
      <artifactId>hendelse-http</artifactId>
    </dependency>
  </dependencies>
</project>
