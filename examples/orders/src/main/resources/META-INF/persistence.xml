<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <!-- On the default data source, as the bus is. With no shared cache, since several nodes may run. -->
  <persistence-unit name="orders">
    <shared-cache-mode>NONE</shared-cache-mode>
  </persistence-unit>
</persistence>
