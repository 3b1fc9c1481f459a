package no.hendelse.catalog;

import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Validated;
import org.jspecify.annotations.Nullable;

/** The components are those of {@link UserSignedUp}. */
@EventTopic(name = "user.signed_in", producer = "identity", external = true, description = "A login")
public record UserSignedIn(
        @Key String userId,
        @Nullable String method,
        @Reference @Nullable String sessionId) implements UserEvent, Validated {
    public UserSignedIn {
        UserEvent.requireImpersonal(userId);
    }

    @Override
    public void validate() {
        Limits.text("data/method", method);
    }
}
