<?xml version="1.0" encoding="UTF-8"?>
<entity-mappings xmlns="https://jakarta.ee/xml/ns/persistence/orm" version="3.1">
  <entity class="no.hendelse.payments.Payment"/>
  <entity class="no.hendelse.payments.Refund"/>
  <entity class="no.hendelse.payments.Dispute"/>
  <embeddable class="no.hendelse.payments.Intent"/>
  <embeddable class="no.hendelse.payments.RefundTotals"/>
</entity-mappings>
