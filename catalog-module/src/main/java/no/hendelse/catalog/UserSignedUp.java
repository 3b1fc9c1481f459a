package no.hendelse.catalog;

import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Validated;
import org.jspecify.annotations.Nullable;

/**
 * A new user.
 *
 * @param method such as {@code idporten}, {@code bankid} or {@code magic_link}
 * @param sessionId Signicat's, which is how an erasure finds its callbacks
 */
@EventTopic(
        name = "user.signed_up",
        producer = "identity",
        external = true,
        description = "A new user, by ID-porten, BankID or magic link")
public record UserSignedUp(
        @Key(ofPerson = true) String userId,
        @Personal String email,
        @Personal @Nullable String name,
        @Nullable String method,
        @Reference @Nullable String sessionId)
        implements UserEvent, Validated {
    public UserSignedUp {
        UserEvent.requireImpersonal(userId);
    }

    @Override
    public void validate() {
        Limits.text("data/name", name);
        Limits.text("data/method", method);
    }
}
