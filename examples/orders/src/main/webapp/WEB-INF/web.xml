<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <!-- The console asks for this login. The users are in server.xml. -->
  <login-config>
    <auth-method>BASIC</auth-method>
    <realm-name>orders</realm-name>
  </login-config>
</web-app>
