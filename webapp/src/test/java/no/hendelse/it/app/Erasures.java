package no.hendelse.it.app;

import static no.hendelse.it.app.ApplicationTestBase.app;
import static no.hendelse.it.app.ApplicationTestBase.awaitQuiet;
import static no.hendelse.it.app.ApplicationTestBase.eventually;
import static no.hendelse.it.app.ApplicationTestBase.sandbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** Erases one person from sandbox, step by step. */
final class Erasures {
    static final String EMAIL = "subject@example.org";
    static final String NAME = "Åsubject Erasable";

    private Erasures() {}

    /** Returns the request's path, once its job waits for the grace period. */
    static String schedule() {
        String id = sandbox.post("/api/gdpr/erasures", Map.of("email", EMAIL)).text("id");
        awaitQuiet();
        return "/api/gdpr/requests/" + id;
    }

    /** Ends the grace period. */
    static void begin() throws SQLException {
        Providers.letTimeCome("audit.gdpr.begin");
    }

    static void awaitCompleted(String request) {
        eventually(() -> assertThat(sandbox.get(request).text("state")).isEqualTo("completed"));
        awaitQuiet();
    }

    static void erase() throws SQLException {
        String request = schedule();
        begin();
        awaitCompleted(request);
    }

    /** A webhook that has the name and no address. */
    static void signicatNames(String session) {
        assertThat(Providers.signicat("{\"id\": \"%s\", \"eventData\": {\"sessionId\": \"%s\", \"name\": \"%s\"}}"
                                .formatted(UUID.randomUUID(), session, NAME))
                        .status())
                .isEqualTo(200);
    }

    /** Other people's addresses may end as the person's does. */
    static void assertNoTrace() throws SQLException {
        assertThat(app.dump("SANDBOX")
                        .replace("another-" + EMAIL, "")
                        .replace("o'" + EMAIL, "")
                        .lines())
                .filteredOn(row -> row.toLowerCase(Locale.ROOT).matches(".*(subject@|erasable).*"))
                .isEmpty();
    }
}
