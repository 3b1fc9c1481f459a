/** The operator's pages and JSON API. The host logs users in and gives them the {@link no.hendelse.console.Roles}. */
@NullMarked
package no.hendelse.console;

import org.jspecify.annotations.NullMarked;
