package no.hendelse.console.pages;

import java.util.Optional;
import no.hendelse.http.Input;

/** All that an operator can do from a page. Each goes through {@link ConfirmPage}, whose {@code do} parameter names it. */
public enum Action {
    REMEDY,
    REPLAY,
    DISCARD,
    RETRY,
    PAUSE,
    RESUME,
    RETIRE,
    BACKFILL,
    REBUILD,
    CANCEL,
    ENDPOINT,
    TEST,
    MOVE,
    ROTATE,
    DELETE,
    TOKEN,
    REVOKE,
    REVEAL;

    /** Whether it has a form of its own, in {@code /WEB-INF/hendelse/forms}. */
    public boolean hasFields() {
        return hasSecretField() || this == BACKFILL || this == ROTATE || this == TOKEN;
    }

    /** The field that the operator fills in on the way to the preview, if the action's link has none of its fields. */
    Optional<String> firstField() {
        return hasSecretField() ? Optional.of("url") : this == ROTATE ? Optional.of("overlap") : Optional.empty();
    }

    /** A URL's query may be a secret, so a form that takes one is posted, and it never stands in an address. */
    public boolean hasSecretField() {
        return this == ENDPOINT || this == MOVE;
    }

    public String id() {
        return Input.lowerCase(this);
    }
}
