<?xml version="1.0" encoding="UTF-8"?>
<entity-mappings xmlns="https://jakarta.ee/xml/ns/persistence/orm" version="3.1">
  <entity class="no.hendelse.ledger.LedgerEntry"/>
  <entity class="no.hendelse.ledger.Payout"/>
  <entity class="no.hendelse.ledger.StatementLine"/>
  <entity class="no.hendelse.ledger.Journal"/>
  <embeddable class="no.hendelse.ledger.Line"/>
</entity-mappings>
