<?xml version="1.0" encoding="UTF-8"?>
<faces-config xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
              xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/web-facesconfig_4_0.xsd"
              version="4.0">
  <name>hendelse_console</name>
  <lifecycle>
    <phase-listener>no.hendelse.console.pages.NoBackDoor</phase-listener>
  </lifecycle>
</faces-config>
