<?xml version="1.0" encoding="UTF-8"?>
<!-- Batchlets and not chunks: a chunk's checkpoint is in the live database, and cannot commit with work in sandbox's. -->
<job id="close-day" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0" restartable="true">
  <step id="balances" next="payouts"><batchlet ref="readBalances"/></step>
  <step id="payouts" next="journal"><batchlet ref="preparePayouts"/></step>
  <step id="journal"><batchlet ref="closeJournal"/></step>
</job>
