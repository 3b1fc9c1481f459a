@NullMarked
package no.hendelse.console.pages;

import org.jspecify.annotations.NullMarked;
