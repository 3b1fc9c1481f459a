@NullMarked
package no.hendelse.cloudevents;

import org.jspecify.annotations.NullMarked;
