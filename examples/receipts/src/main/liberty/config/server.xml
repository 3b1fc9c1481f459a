<?xml version="1.0" encoding="UTF-8"?>
<server>
  <featureManager>
    <feature>cdi-4.0</feature>
    <feature>concurrent-3.0</feature>
    <feature>enterpriseBeansLite-4.0</feature>
    <feature>jdbc-4.3</feature>
    <feature>jndi-1.0</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpHealth-4.0</feature>
    <feature>restfulWS-3.1</feature>
    <feature>servlet-6.0</feature>
  </featureManager>

  <httpEndpoint id="defaultHttpEndpoint" host="127.0.0.1" httpPort="${HENDELSE_PORT}" httpsPort="-1" protocolVersion="http/1.1" onError="FAIL"/>

  <dataSource id="DefaultDataSource" type="javax.sql.ConnectionPoolDataSource" validationTimeout="5s">
    <jdbcDriver>
      <library><fileset dir="${server.config.dir}/jdbc" includes="*.jar"/></library>
    </jdbcDriver>
    <properties.postgresql URL="${HENDELSE_LIVE_DB_URL}" user="${HENDELSE_LIVE_DB_USER}" password="${HENDELSE_LIVE_DB_PASSWORD}"
                           socketTimeout="120s"/>
  </dataSource>

  <!-- Kafka's client logs every try during an outage, which the bus reports once. -->
  <logging hideMessage="SRVE9967W,J2CA0046E" traceSpecification="*=info:org.apache.kafka.*=off"/>
  <applicationManager startTimeout="3m"/>
  <webApplication location="receipts.war" contextRoot="/"/>
</server>
