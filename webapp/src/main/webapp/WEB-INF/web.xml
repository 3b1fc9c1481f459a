<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <request-character-encoding>UTF-8</request-character-encoding>

  <context-param>
    <param-name>jakarta.faces.FACELETS_SKIP_COMMENTS</param-name>
    <param-value>true</param-value>
  </context-param>

  <!-- In this order. -->
  <filter>
    <filter-name>Forwarded</filter-name>
    <filter-class>no.hendelse.webapp.login.Forwarded</filter-class>
  </filter>
  <filter-mapping>
    <filter-name>Forwarded</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>
  <filter>
    <filter-name>WholeBody</filter-name>
    <filter-class>no.hendelse.webapp.admission.WholeBody</filter-class>
  </filter>
  <filter-mapping>
    <filter-name>WholeBody</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>
  <filter>
    <filter-name>TokenEnvironment</filter-name>
    <filter-class>no.hendelse.webapp.login.TokenEnvironment</filter-class>
  </filter>
  <filter-mapping>
    <filter-name>TokenEnvironment</filter-name>
    <url-pattern>/api/*</url-pattern>
    <url-pattern>/platform/event-bus/replay/*</url-pattern>
    <url-pattern>/platform/event-bus/discard/*</url-pattern>
    <url-pattern>/platform/event-bus/retry/*</url-pattern>
  </filter-mapping>

  <security-constraint>
    <web-resource-collection>
      <web-resource-name>The platform's API</web-resource-name>
      <url-pattern>/api/*</url-pattern>
    </web-resource-collection>
    <auth-constraint><role-name>application</role-name></auth-constraint>
  </security-constraint>
  <!-- The library checks each role again. -->
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>The bus's API</web-resource-name>
      <url-pattern>/api/bus/*</url-pattern>
    </web-resource-collection>
    <auth-constraint>
      <role-name>hendelse-viewer</role-name>
      <role-name>hendelse-operator</role-name>
      <role-name>hendelse-publisher</role-name>
    </auth-constraint>
  </security-constraint>

  <security-constraint>
    <web-resource-collection>
      <web-resource-name>Metrics</web-resource-name>
      <url-pattern>/metrics/*</url-pattern>
    </web-resource-collection>
    <auth-constraint><role-name>hendelse-viewer</role-name></auth-constraint>
  </security-constraint>
  <security-role><role-name>application</role-name></security-role>

  <error-page>
    <error-code>401</error-code>
    <location>/refused</location>
  </error-page>
  <error-page>
    <error-code>403</error-code>
    <location>/refused</location>
  </error-page>
  <error-page>
    <error-code>404</error-code>
    <location>/refused</location>
  </error-page>
</web-app>
