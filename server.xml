<?xml version="1.0" encoding="UTF-8"?>
<!-- Every ${HENDELSE_X} is an environment variable that docs/application/settings.md lists. They are in capitals, since Liberty
     would make those by the rules of the machine's language. -->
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

  <variable name="HENDELSE_HOST" defaultValue="127.0.0.1"/>
  <variable name="HENDELSE_PORT" defaultValue="9080"/>
  <variable name="HENDELSE_LIVE_DB_POOL_SIZE" defaultValue="30"/>
  <variable name="HENDELSE_SANDBOX_DB_POOL_SIZE" defaultValue="15"/>
  <!-- With no URL the driver would try localhost. -->
  <variable name="HENDELSE_LIVE_DB_URL" defaultValue="jdbc:postgresql://HENDELSE_LIVE_DB_URL-is-not-set.invalid/"/>
  <variable name="HENDELSE_SANDBOX_DB_URL" defaultValue="jdbc:postgresql://HENDELSE_SANDBOX_DB_URL-is-not-set.invalid/"/>

  <!-- A request keeps one thread from start to end. Slow strangers can hold 200, and sandbox 236: 128 that send, 100 that wait and 8 that work.
       The default is two for each core. -->
  <executor coreThreads="500"/>
  <!-- HTTP/1.1 alone: a request that upgrades to HTTP/2 without TLS, as Java's client does, can hang. -->
  <httpEndpoint id="defaultHttpEndpoint" host="${HENDELSE_HOST}" httpPort="${HENDELSE_PORT}" httpsPort="-1"
                protocolVersion="http/1.1" onError="FAIL">
    <!-- A read waits for up to 32 kB of a body, and only this ends the wait. -->
    <httpOptions readTimeout="10s"/>
  </httpEndpoint>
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
  <!-- There is no validationTimeout, which costs a round trip in every transaction. The pool drops all its connections when one
       has broken, which the bus's pulse notices within a second. socketTimeout ends a connection that has stalled.
       25006 is a write on a connection that is read-only, as during a failover, which makes the pool drop all.
       stringType lets JPA bind a null UUID. PostgreSQL's error details quote whole rows, client secrets included. -->
  <dataSource id="live" jndiName="jdbc/live" type="javax.sql.ConnectionPoolDataSource" statementCacheSize="100">
    <identifyException sqlState="25006" as="StaleConnection"/>
    <jdbcDriver libraryRef="postgresql"/>
    <connectionManager maxPoolSize="${HENDELSE_LIVE_DB_POOL_SIZE}" connectionTimeout="10s" maxIdleTime="2m" reapTime="1m"/>
    <properties.postgresql URL="${HENDELSE_LIVE_DB_URL}" user="${HENDELSE_LIVE_DB_USER}"
                           password="${HENDELSE_LIVE_DB_PASSWORD}" stringType="unspecified" socketTimeout="120s" tcpKeepAlive="true" logServerErrorDetail="false"/>
  </dataSource>
  <dataSource id="sandbox" jndiName="jdbc/sandbox" type="javax.sql.ConnectionPoolDataSource" statementCacheSize="100">
    <identifyException sqlState="25006" as="StaleConnection"/>
    <jdbcDriver libraryRef="postgresql"/>
    <connectionManager maxPoolSize="${HENDELSE_SANDBOX_DB_POOL_SIZE}" connectionTimeout="10s" maxIdleTime="2m" reapTime="1m"/>
    <properties.postgresql URL="${HENDELSE_SANDBOX_DB_URL}" user="${HENDELSE_SANDBOX_DB_USER}"
                           password="${HENDELSE_SANDBOX_DB_PASSWORD}" stringType="unspecified" socketTimeout="120s" tcpKeepAlive="true" logServerErrorDetail="false"/>
  </dataSource>

  <!-- Only the application can reach the batch runtime, and it starts jobs on threads that have no caller. -->
  <batchPersistence jobStoreRef="batch"/>
  <databaseStore id="batch" dataSourceRef="live" schema="jbatch" tablePrefix=""/>
  <authorization-roles id="com.ibm.ws.batch">
    <security-role name="batchAdmin"><special-subject type="EVERYONE"/></security-role>
  </authorization-roles>

  <!-- SRVE9967W: cron-utils names a version of SLF4J in its manifest, and works with any.
       SRVE8115W: REST sets the status again after the page for a 404 has been written.
       The others come with a stack trace for every try during an outage, which the bus reports once.
       Weld warns of each request that was refused while it had no thread.
       The clients of Kafka and RabbitMQ also log every try, and Kafka's all its settings. -->
  <logging hideMessage="SRVE9967W,SRVE8115W,WTRN0074E,J2CA0045E,J2CA0046E,J2CA0056I,J2CA0206W,DSRA0180W,CWMMH0052W,FFDC1015I,AMQ214016,AMQ212037"
           traceSpecification="*=info:org.jboss.weld.Servlet=severe:org.apache.kafka.*=off:com.rabbitmq.*=off"/>
  <applicationManager autoExpand="true" startTimeout="5m"/>
  <webApplication id="hendelse" location="hendelse.war" contextRoot="/"/>
</server>
