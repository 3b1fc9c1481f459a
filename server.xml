<?xml version="1.0" encoding="UTF-8"?>
<!-- Every ${hendelse.x.y} is the environment variable HENDELSE_X_Y; docs/settings.md lists them. -->
<server description="Hendelse">
  <featureManager>
    <feature>appSecurity-5.0</feature>
    <feature>batch-2.1</feature>
    <feature>cdi-4.0</feature>
    <feature>concurrent-3.0</feature>
    <feature>enterpriseBeansLite-4.0</feature>
    <feature>faces-4.0</feature>
    <feature>jdbc-4.3</feature>
    <feature>jndi-1.0</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpHealth-4.0</feature>
    <feature>mpOpenAPI-4.0</feature>
    <feature>persistence-3.1</feature>
    <feature>restfulWS-3.1</feature>
  </featureManager>

  <variable name="hendelse.host" defaultValue="127.0.0.1"/>
  <variable name="hendelse.port" defaultValue="9080"/>
  <!-- HTTP/1.1 alone: a request that upgrades to HTTP/2 without TLS, as Java's client does, can hang. -->
  <httpEndpoint id="defaultHttpEndpoint" host="${hendelse.host}" httpPort="${hendelse.port}" httpsPort="-1"
                protocolVersion="http/1.1" onError="FAIL"/>
  <httpSession securityIntegrationEnabled="false" cookieSameSite="Lax" cookieName="hendelse_view_${hendelse.port}" invalidationTimeout="12h"/>
  <webContainer disableXPoweredBy="true" deferServletLoad="false"/>
  <!-- The login has its own cookie, which every node can verify. -->
  <webAppSecurity singleSignonEnabled="false"/>

  <library id="postgresql">
    <fileset dir="${server.config.dir}/jdbc" includes="*.jar"/>
  </library>
  <!-- stringType lets JPA bind a null UUID; validationTimeout drops connections that a database restart has broken. -->
  <dataSource id="live" jndiName="jdbc/live" type="javax.sql.ConnectionPoolDataSource" validationTimeout="5s" statementCacheSize="100">
    <jdbcDriver libraryRef="postgresql"/>
    <connectionManager maxPoolSize="30"/>
    <properties.postgresql URL="${hendelse.live.db.url}" user="${hendelse.live.db.user}"
                           password="${hendelse.live.db.password}" stringType="unspecified"/>
  </dataSource>
  <dataSource id="sandbox" jndiName="jdbc/sandbox" type="javax.sql.ConnectionPoolDataSource" validationTimeout="5s" statementCacheSize="100">
    <jdbcDriver libraryRef="postgresql"/>
    <connectionManager maxPoolSize="15"/>
    <properties.postgresql URL="${hendelse.sandbox.db.url}" user="${hendelse.sandbox.db.user}"
                           password="${hendelse.sandbox.db.password}" stringType="unspecified"/>
  </dataSource>

  <!-- cron-utils names a version of SLF4J in its manifest, and works with any. -->
  <logging hideMessage="SRVE9967W"/>
  <applicationManager autoExpand="true" startTimeout="5m"/>
  <webApplication id="hendelse" location="hendelse.war" contextRoot="/"/>
</server>
