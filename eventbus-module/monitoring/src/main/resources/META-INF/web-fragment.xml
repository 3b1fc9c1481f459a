<?xml version="1.0" encoding="UTF-8"?>
<web-fragment xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <name>hendelse_monitoring</name>
  <security-role><role-name>hendelse-viewer</role-name></security-role>
</web-fragment>
