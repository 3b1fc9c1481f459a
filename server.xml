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
    <feature>mail-2.1</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpHealth-4.0</feature>
    <feature>mpOpenAPI-4.1</feature>
    <feature>mpTelemetry-2.1</feature>
    <feature>persistence-3.1</feature>
    <feature>restfulWS-3.1</feature>
    <feature>servlet-6.0</feature>
  </featureManager>

  <variable name="hendelse.host" defaultValue="127.0.0.1"/>
  <variable name="hendelse.port" defaultValue="9080"/>
  <variable name="hendelse.live.db.pool.size" defaultValue="30"/>
  <variable name="hendelse.sandbox.db.pool.size" defaultValue="15"/>
  <!-- HTTP/1.1 alone: a request that upgrades to HTTP/2 without TLS, as Java's client does, can hang. -->
  <httpEndpoint id="defaultHttpEndpoint" host="${hendelse.host}" httpPort="${hendelse.port}" httpsPort="-1"
                protocolVersion="http/1.1" onError="FAIL"/>
  <!-- HENDELSE_TRUSTED_PROXIES alone decides whose forwarded headers count. -->
  <httpDispatcher trustedHeaderOrigin="none"/>
  <!-- Faces opens a session, in which the console keeps nothing. -->
  <httpSession securityIntegrationEnabled="false" cookieSameSite="Lax" invalidationTimeout="2m"/>
  <webContainer disableXPoweredBy="true" deferServletLoad="false"/>
  <!-- The login has its own cookie, which every node can verify. -->
  <webAppSecurity singleSignonEnabled="false"/>

  <!-- Telemetry would otherwise probe every use of a pooled connection. -->
  <monitor filter="HTTP"/>

  <library id="postgresql">
    <fileset dir="${server.config.dir}/jdbc" includes="*.jar"/>
  </library>
  <!-- socketTimeout ends a connection that has stalled. When the bus's pulse finds its own broken, the pool drops all, so
       validationTimeout would only cost each transaction a round trip.
       stringType lets JPA bind a null UUID. PostgreSQL's error details quote whole rows, client secrets included. -->
  <dataSource id="live" jndiName="jdbc/live" type="javax.sql.ConnectionPoolDataSource" statementCacheSize="100">
    <jdbcDriver libraryRef="postgresql"/>
    <connectionManager maxPoolSize="${hendelse.live.db.pool.size}" connectionTimeout="10s"/>
    <properties.postgresql URL="${hendelse.live.db.url}" user="${hendelse.live.db.user}"
                           password="${hendelse.live.db.password}" stringType="unspecified" socketTimeout="120s" tcpKeepAlive="true" logServerErrorDetail="false"/>
  </dataSource>
  <dataSource id="sandbox" jndiName="jdbc/sandbox" type="javax.sql.ConnectionPoolDataSource" statementCacheSize="100">
    <jdbcDriver libraryRef="postgresql"/>
    <connectionManager maxPoolSize="${hendelse.sandbox.db.pool.size}" connectionTimeout="10s"/>
    <properties.postgresql URL="${hendelse.sandbox.db.url}" user="${hendelse.sandbox.db.user}"
                           password="${hendelse.sandbox.db.password}" stringType="unspecified" socketTimeout="120s" tcpKeepAlive="true" logServerErrorDetail="false"/>
  </dataSource>

  <!-- Only the application can reach the batch runtime, and it starts jobs on threads that have no caller. -->
  <batchPersistence jobStoreRef="batch"/>
  <databaseStore id="batch" dataSourceRef="live" schema="jbatch" tablePrefix=""/>
  <authorization-roles id="com.ibm.ws.batch">
    <security-role name="batchAdmin"><special-subject type="EVERYONE"/></security-role>
  </authorization-roles>

  <!-- SRVE9967W: cron-utils names a version of SLF4J in its manifest, and works with any.
       SRVE8115W: REST sets the status again after the page for a 404 has been written.
       WTRN0074E quotes a failed flush unmasked, which the console shows masked.
       The others come with a stack trace for every try during an outage, which the bus reports once. -->
  <logging hideMessage="SRVE9967W,SRVE8115W,WTRN0074E,J2CA0046E,J2CA0056I,J2CA0206W,DSRA0180W,CWMMH0052W,FFDC1015I,CWWJP9991W,AMQ214016,AMQ212037"/>
  <applicationManager autoExpand="true" startTimeout="5m"/>
  <webApplication id="hendelse" location="hendelse.war" contextRoot="/"/>
</server>
