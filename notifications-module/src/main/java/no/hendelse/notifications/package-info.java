@NullMarked
package no.hendelse.notifications;

import org.jspecify.annotations.NullMarked;
