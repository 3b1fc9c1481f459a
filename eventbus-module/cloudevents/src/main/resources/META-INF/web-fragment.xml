<?xml version="1.0" encoding="UTF-8"?>
<web-fragment xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <name>hendelse_cloudevents</name>
  <!-- Sends a caller to the host's login. The console reads at the same address, and the code checks each role again. -->
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>Events</web-resource-name>
      <url-pattern>/api/bus/events</url-pattern>
    </web-resource-collection>
    <auth-constraint>
      <role-name>hendelse-publisher</role-name>
      <role-name>hendelse-viewer</role-name>
      <role-name>hendelse-operator</role-name>
    </auth-constraint>
  </security-constraint>
  <security-role><role-name>hendelse-publisher</role-name></security-role>
</web-fragment>
