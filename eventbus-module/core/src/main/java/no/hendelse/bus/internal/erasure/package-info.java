/** What was known of a person before their erasure stays erased, however late it is derived or arrives. */
@NullMarked
package no.hendelse.bus.internal.erasure;

import org.jspecify.annotations.NullMarked;
