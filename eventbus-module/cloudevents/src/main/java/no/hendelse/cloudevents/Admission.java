package no.hendelse.cloudevents;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Locale;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.operations.ExternalTopics;
import no.hendelse.bus.operations.Intake;
import no.hendelse.http.Problem;

/** Lets in only what an external topic's record takes. */
@ApplicationScoped
class Admission {
    @Inject
    ExternalTopics topics;

    Intake.Arrival admit(HttpBinding.Posted posted) {
        String where = posted.where();
        CloudEvent event = posted.event();
        String topic = event.type().toLowerCase(Locale.ROOT);
        if (!topics.isExternal(topic)) {
            throw topics.isKnown(topic)
                    ? new Problem(
                            403,
                            where + "type " + topic
                                    + " is produced by this application, and cannot be published from outside")
                    : Problem.badRequest(where + "type '" + event.type() + "' is unknown; the external topics are "
                            + String.join(", ", topics.names()));
        }
        try {
            return new Intake.Arrival(
                    event.deduplicationKey(),
                    topics.read(topic, event.data(), event.version()),
                    event.time().orElseGet(Instant::now));
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(where + e.getMessage());
        }
    }
}
