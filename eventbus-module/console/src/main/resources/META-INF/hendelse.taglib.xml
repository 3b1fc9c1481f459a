<?xml version="1.0" encoding="UTF-8"?>
<facelet-taglib xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0">
  <namespace>hendelse</namespace>
  <tag><tag-name>bridges</tag-name><source>hendelse/bridges.xhtml</source></tag>
  <tag><tag-name>cause</tag-name><source>hendelse/cause.xhtml</source></tag>
  <tag><tag-name>charts</tag-name><source>hendelse/charts.xhtml</source></tag>
  <tag><tag-name>choice</tag-name><source>hendelse/choice.xhtml</source></tag>
  <tag><tag-name>column</tag-name><source>hendelse/column.xhtml</source></tag>
  <tag><tag-name>count</tag-name><source>hendelse/count.xhtml</source></tag>
  <tag><tag-name>counts</tag-name><source>hendelse/counts.xhtml</source></tag>
  <tag><tag-name>diagram</tag-name><source>hendelse/diagram.xhtml</source></tag>
  <tag><tag-name>excerpt</tag-name><source>hendelse/excerpt.xhtml</source></tag>
  <tag><tag-name>field</tag-name><source>hendelse/field.xhtml</source></tag>
  <tag><tag-name>fields</tag-name><source>hendelse/fields.xhtml</source></tag>
  <tag><tag-name>filter</tag-name><source>hendelse/filter.xhtml</source></tag>
  <tag><tag-name>more</tag-name><source>hendelse/more.xhtml</source></tag>
  <tag><tag-name>outcome</tag-name><source>hendelse/outcome.xhtml</source></tag>
  <tag><tag-name>payload</tag-name><source>hendelse/payload.xhtml</source></tag>
  <tag><tag-name>previewed</tag-name><source>hendelse/previewed.xhtml</source></tag>
  <tag><tag-name>runs</tag-name><source>hendelse/runs.xhtml</source></tag>
  <tag><tag-name>table</tag-name><source>hendelse/table.xhtml</source></tag>
  <tag><tag-name>tick</tag-name><source>hendelse/tick.xhtml</source></tag>
  <tag><tag-name>troubles</tag-name><source>hendelse/troubles.xhtml</source></tag>
  <tag><tag-name>when</tag-name><source>hendelse/when.xhtml</source></tag>
</facelet-taglib>
