<?xml version="1.0" encoding="UTF-8"?>
<server>
  <featureManager>
    <!-- The bus needs these six. -->
    <feature>cdi-4.0</feature>
    <feature>concurrent-3.0</feature>
    <feature>enterpriseBeansLite-4.0</feature>
    <feature>jdbc-4.3</feature>
    <feature>jndi-1.0</feature>
    <feature>mpConfig-3.1</feature>
    <feature>persistence-3.1</feature>
    <!-- The console needs these three. -->
    <feature>appSecurity-5.0</feature>
    <feature>faces-4.0</feature>
    <feature>restfulWS-3.1</feature>
    <feature>mpHealth-4.0</feature>
  </featureManager>

  <httpEndpoint id="defaultHttpEndpoint" host="127.0.0.1" httpPort="${port}" httpsPort="-1" protocolVersion="http/1.1" onError="FAIL"/>

  <!-- The bus keeps its tables in the default data source. -->
  <dataSource id="DefaultDataSource" type="javax.sql.ConnectionPoolDataSource" validationTimeout="5s">
    <!-- A connection that a failover has left read-only. -->
    <identifyException sqlState="25006" as="StaleConnection"/>
    <jdbcDriver>
      <library><fileset dir="${server.config.dir}/jdbc" includes="*.jar"/></library>
    </jdbcDriver>
    <properties.postgresql URL="${HENDELSE_LIVE_DB_URL}" user="${HENDELSE_LIVE_DB_USER}" password="${HENDELSE_LIVE_DB_PASSWORD}"
                           socketTimeout="120s"/>
  </dataSource>

  <!-- SRVE9967W: cron-utils names a version of SLF4J in its manifest, and works with any.
       J2CA0046E comes with a stack trace for every try during an outage, which the bus reports once. -->
  <logging hideMessage="SRVE9967W,J2CA0046E"/>
  <basicRegistry>
    <user name="admin" password="${HENDELSE_ADMIN_PASSWORD}"/>
    <group name="hendelse-operator"><member name="admin"/></group>
  </basicRegistry>
  <!-- Stands in for the carrier's address. -->
  <variable name="CARRIER_URL" defaultValue="http://localhost:${port}/shop/carrier"/>

  <applicationManager startTimeout="3m"/>
  <webApplication location="orders.war" contextRoot="/"/>
</server>
