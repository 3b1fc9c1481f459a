<?xml version="1.0" encoding="UTF-8"?>
<entity-mappings xmlns="https://jakarta.ee/xml/ns/persistence/orm" version="3.1">
  <mapped-superclass class="no.hendelse.platform.Listed"/>
  <converter class="no.hendelse.platform.InstantConverter" auto-apply="true"/>
  <converter class="no.hendelse.platform.UuidConverter" auto-apply="true"/>
</entity-mappings>
