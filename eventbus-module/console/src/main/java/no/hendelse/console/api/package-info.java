@NullMarked
package no.hendelse.console.api;

import org.jspecify.annotations.NullMarked;
