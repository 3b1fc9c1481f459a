<?xml version="1.0" encoding="UTF-8"?>
<!-- Batchlets and not chunks: a chunk's checkpoint is in the live database, and cannot commit with work in sandbox's. -->
<job id="invoice-bookings" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0" restartable="true">
  <step id="issue" next="follow-up"><batchlet ref="issueInvoices"/></step>
  <step id="follow-up"><batchlet ref="followUpInvoices"/></step>
</job>
