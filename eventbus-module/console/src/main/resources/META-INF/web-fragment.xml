<?xml version="1.0" encoding="UTF-8"?>
<web-fragment xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <name>hendelse_console</name>

  <!-- Sends a caller to the host's login, whatever that is. The code checks the roles again, and asks for the API's login. -->
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>Event bus console</web-resource-name>
      <url-pattern>/platform/event-bus.xhtml</url-pattern>
      <url-pattern>/platform/event-bus/*</url-pattern>
    </web-resource-collection>
    <auth-constraint>
      <role-name>hendelse-viewer</role-name>
      <role-name>hendelse-operator</role-name>
    </auth-constraint>
  </security-constraint>
  <security-role><role-name>hendelse-viewer</role-name></security-role>
  <security-role><role-name>hendelse-operator</role-name></security-role>
</web-fragment>
