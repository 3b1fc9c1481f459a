/** What Liberty, WildFly or Payara each need that the specifications do not say. */
@NullMarked
package no.hendelse.bus.internal.server;

import org.jspecify.annotations.NullMarked;
