/** Providers' webhooks as events. Implement {@link no.hendelse.webhooks.WebhookProvider} as a CDI bean. */
@NullMarked
package no.hendelse.webhooks;

import org.jspecify.annotations.NullMarked;
