<?xml version="1.0" encoding="UTF-8"?>
<web-fragment xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <name>hendelse_cloudevents</name>
  <security-role><role-name>hendelse-publisher</role-name></security-role>
</web-fragment>
