package no.hendelse.webhooks;

import java.time.Instant;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import org.jspecify.annotations.Nullable;

/** One provider's way of signing and naming its webhooks. */
public interface WebhookProvider {
    /** The provider posts to {@code /webhooks/NAME}. */
    String name();

    /** Whether the request is signed with this secret. It is asked for each of the {@link WebhookSecrets}, and the one that fits picks the environment. */
    boolean isSigned(WebhookRequest request, String secret);

    /**
     * Makes an event of a request whose signature is right.
     *
     * @throws no.hendelse.http.Problem to refuse it all the same; nothing is stored then
     */
    Received read(WebhookRequest request, Environment environment);

    /**
     * What a webhook has brought.
     *
     * @param deduplicationKey the same for every copy of one webhook, such as the provider's event id
     * @param event with none, the webhook is only acknowledged
     * @param time when it happened at the provider. With none, a webhook that has an erased person's address is erased, even
     *     if they have come back since
     */
    record Received(
            String deduplicationKey,
            @Nullable DomainEvent event,
            @Nullable Instant time) {
        /** One that tells no time. */
        public Received(String deduplicationKey, @Nullable DomainEvent event) {
            this(deduplicationKey, event, null);
        }
    }
}
