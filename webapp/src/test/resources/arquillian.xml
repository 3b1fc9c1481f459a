<?xml version="1.0" encoding="UTF-8"?>
<arquillian xmlns="http://jboss.org/schema/arquillian">
  <container qualifier="liberty" default="true">
    <configuration>
      <property name="wlpHome">${checkout}/webapp/target/liberty/wlp</property>
      <property name="serverName">it</property>
      <property name="httpPort">${it.port}</property>
      <property name="serverStartTimeout">180</property>
      <property name="appDeployTimeout">180</property>
      <property name="appUndeployTimeout">60</property>
      <property name="outputToConsole">false</property>
    </configuration>
  </container>
</arquillian>
