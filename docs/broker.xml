<?xml version="1.0" encoding="UTF-8"?>
<!-- Copy these two settings into the broker.xml of your Artemis. -->
<configuration xmlns="urn:activemq">
  <core xmlns="urn:activemq:core">

    <security-settings>
      <!-- Give the login in HENDELSE_BROKER_USER the role hendelse. The bus creates its own addresses and queues. -->
      <security-setting match="hendelse.#">
        <permission roles="hendelse" type="createAddress"/>
        <permission roles="hendelse" type="createDurableQueue"/>
        <permission roles="hendelse" type="deleteDurableQueue"/>
        <permission roles="hendelse" type="createNonDurableQueue"/>
        <permission roles="hendelse" type="deleteNonDurableQueue"/>
        <permission roles="hendelse" type="send"/>
        <permission roles="hendelse" type="consume"/>
      </security-setting>
    </security-settings>

    <address-settings>
      <address-setting match="hendelse.#">
        <!-- The bus counts attempts itself. -->
        <max-delivery-attempts>-1</max-delivery-attempts>
        <redelivery-delay>0</redelivery-delay>
        <!-- Wake-ups for a subscriber that no node runs go to disk. Blocking would delay all other wake-ups. -->
        <address-full-policy>PAGE</address-full-policy>
        <max-size-bytes>32M</max-size-bytes>
        <prefetch-page-bytes>2M</prefetch-page-bytes>
        <auto-create-addresses>true</auto-create-addresses>
        <auto-create-queues>true</auto-create-queues>
      </address-setting>
    </address-settings>

  </core>
</configuration>
