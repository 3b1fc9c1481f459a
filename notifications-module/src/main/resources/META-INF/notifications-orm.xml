<?xml version="1.0" encoding="UTF-8"?>
<entity-mappings xmlns="https://jakarta.ee/xml/ns/persistence/orm" version="3.1">
  <entity class="no.hendelse.notifications.Booker"/>
  <entity class="no.hendelse.notifications.Contact"/>
  <entity class="no.hendelse.notifications.Notification"/>
</entity-mappings>
