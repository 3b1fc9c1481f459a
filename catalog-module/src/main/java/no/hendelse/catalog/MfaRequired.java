package no.hendelse.catalog;

import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Validated;

/** The action is in words that follow "to", such as {@code change your bank account}. */
@EventTopic(
        name = "mfa.required",
        producer = "identity",
        external = true,
        description = "A sensitive action needs step-up authentication")
public record MfaRequired(@Key String userId, String action) implements UserEvent, Validated {
    public MfaRequired {
        UserEvent.requireImpersonal(userId);
    }

    @Override
    public void validate() {
        Limits.requiredText("data/action", action);
    }
}
