<?xml version="1.0" encoding="UTF-8"?>
<entity-mappings xmlns="https://jakarta.ee/xml/ns/persistence/orm" version="3.1">
  <entity class="no.hendelse.invoicing.BankPayment"/>
  <entity class="no.hendelse.invoicing.Invoice"/>
  <entity class="no.hendelse.invoicing.Seller"/>
  <embeddable class="no.hendelse.invoicing.Transport"/>
</entity-mappings>
