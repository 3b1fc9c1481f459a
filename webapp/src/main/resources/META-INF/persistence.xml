<?xml version="1.0" encoding="UTF-8"?>
<!-- The same mappings twice, once per environment. No shared cache: other nodes write these tables too.
     EclipseLink logs nothing, since it would quote each failure unmasked before it throws it. -->
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
             xsi:schemaLocation="https://jakarta.ee/xml/ns/persistence https://jakarta.ee/xml/ns/persistence/persistence_3_0.xsd"
             version="3.0">
  <persistence-unit name="live">
    <jta-data-source>jdbc/live</jta-data-source>
    <mapping-file>META-INF/platform-orm.xml</mapping-file>
    <mapping-file>META-INF/booking-orm.xml</mapping-file>
    <mapping-file>META-INF/payments-orm.xml</mapping-file>
    <mapping-file>META-INF/ledger-orm.xml</mapping-file>
    <mapping-file>META-INF/invoicing-orm.xml</mapping-file>
    <mapping-file>META-INF/notifications-orm.xml</mapping-file>
    <mapping-file>META-INF/audit-orm.xml</mapping-file>
    <shared-cache-mode>NONE</shared-cache-mode>
    <properties>
      <property name="eclipselink.logging.logger" value="DefaultLogger"/>
      <property name="eclipselink.logging.level" value="OFF"/>
    </properties>
  </persistence-unit>
  <persistence-unit name="sandbox">
    <jta-data-source>jdbc/sandbox</jta-data-source>
    <mapping-file>META-INF/platform-orm.xml</mapping-file>
    <mapping-file>META-INF/booking-orm.xml</mapping-file>
    <mapping-file>META-INF/payments-orm.xml</mapping-file>
    <mapping-file>META-INF/ledger-orm.xml</mapping-file>
    <mapping-file>META-INF/invoicing-orm.xml</mapping-file>
    <mapping-file>META-INF/notifications-orm.xml</mapping-file>
    <mapping-file>META-INF/audit-orm.xml</mapping-file>
    <shared-cache-mode>NONE</shared-cache-mode>
    <properties>
      <property name="eclipselink.logging.logger" value="DefaultLogger"/>
      <property name="eclipselink.logging.level" value="OFF"/>
    </properties>
  </persistence-unit>
</persistence>
