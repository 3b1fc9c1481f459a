package no.hendelse.audit;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.platform.PersonalData;

/** The bus's own tables: events, raw webhooks and error texts. */
@ApplicationScoped
class EventsData implements PersonalData {
    static final String NAME = "events";

    @Inject
    PersonalEvents events;

    private record Line(String id, String topic, Instant createdAt) {}

    @Override
    public String name() {
        return NAME;
    }

    /** Without the payloads, which can be about other people too. The modules' parts have what was theirs in them. */
    @Override
    public Object export(Subject subject) {
        return events.about(
                subject.email(), subject.keys(), event -> new Line(event.id(), event.topic(), event.createdAt()));
    }

    @Override
    public void erase(Subject subject) {
        events.erase(subject.email(), subject.keys(), subject.names());
    }
}
