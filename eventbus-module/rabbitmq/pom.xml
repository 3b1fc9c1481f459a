<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>no.hendelse</groupId>
    <artifactId>eventbus-module</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>hendelse-rabbitmq</artifactId>
  <name>Hendelse for RabbitMQ</name>
  <description>Bridges to and from RabbitMQ.</description>

  <dependencies>
    <dependency>
      <groupId>no.hendelse</groupId>
      <artifactId>hendelse-bridges</artifactId>
    </dependency>
    <dependency>
      <groupId>com.rabbitmq</groupId>
      <artifactId>amqp-client</artifactId>
      <version>5.38.0</version>
      <exclusions>
        <!-- The bridge uses plain sockets, and this Netty would clash with that of Artemis's client. -->
        <exclusion><groupId>io.netty</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
