@NullMarked
package no.hendelse.http;

import org.jspecify.annotations.NullMarked;
