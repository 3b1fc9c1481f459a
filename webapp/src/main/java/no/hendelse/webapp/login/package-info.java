@NullMarked
package no.hendelse.webapp.login;

import org.jspecify.annotations.NullMarked;
