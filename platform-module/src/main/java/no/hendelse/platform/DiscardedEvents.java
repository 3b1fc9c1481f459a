package no.hendelse.platform;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.operations.Discards;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.http.Problem;

/** The events about money that a module never handled, since an operator discarded them. Each is a warning until someone acts. */
@ApplicationScoped
public class DiscardedEvents implements WarningKinds {

    /** For the handlers whose discards come here. */
    public static final String PREVIEW =
            "The overview shows the event until you hand it over again, or say that you have dealt with it.";

    /** For the handlers whose events an observer of the discard handles itself, since no correction could stand in for them. */
    public static final String APPLIED =
            "The event cannot be left out, so the discard applies it, and is refused if that fails.";

    private static final String ADD = """
            insert into platform.discarded_events (subscriber, event_id, topic, key, tenant_id)
            values (?1, ?2, ?3, nullif(?4, ''), nullif(?5, '')) on conflict do nothing""";

    private static final String TENANTS =
            "select distinct tenant_id from platform.discarded_events where subscriber = ?1 and tenant_id is not null";

    private static final String REMOVE =
            "delete from platform.discarded_events where subscriber = ?1 and event_id = ?2";

    @Inject
    EntityManager entities;

    @Inject
    WarningQueries queries;

    @Inject
    Discards discards;

    /** In the discard's transaction. */
    public void add(Discarded discarded) {
        Envelope event = discarded.envelope();
        entities.createNativeQuery(ADD)
                .setParameter(1, discarded.subscriber())
                .setParameter(2, event.id())
                .setParameter(3, event.topic())
                .setParameter(4, requireNonNullElse(event.key(), ""))
                .setParameter(5, requireNonNullElse(event.tenantId(), ""))
                .executeUpdate();
    }

    /** The tenants of the events that this subscriber still lacks. */
    @Transactional
    public Set<String> tenantsOf(String subscriber) {
        List<?> tenants =
                entities.createNativeQuery(TENANTS).setParameter(1, subscriber).getResultList();
        return tenants.stream().map(String.class::cast).collect(Collectors.toSet());
    }

    @Override
    public List<Kind> kinds() {
        return List.of(queries.kind(
                "discarded",
                "Discarded events about money",
                "select *, event_id as search from platform.discarded_events",
                this::warning));
    }

    private Warnings.Warning warning(WarningQueries.Row row) {
        String subscriber = row.text("subscriber");
        String id = row.text("event_id");
        String event = "the " + row.text("topic") + (row.text("key").isEmpty() ? " " + id : " of " + row.text("key"));
        return row.warning(
                "The subscriber " + subscriber + " never handled " + event + ", since it was discarded. What it keeps"
                        + (row.text("tenant_id").isEmpty() ? "" : " for " + row.text("tenant_id"))
                        + " may be wrong until it has.",
                new Warnings.Remedy(
                        "hand-over-" + subscriber + "-" + id,
                        "Hand it over again",
                        "hand " + event + " to " + subscriber + " again",
                        reason -> handOver(subscriber, id)),
                new Warnings.Remedy(
                        "dealt-with-" + subscriber + "-" + id,
                        "Dealt with",
                        "leave " + event + " unhandled by " + subscriber
                                + ", as something that has been put right by hand. A correction for a booking's money needs its bookingId",
                        reason -> remove(subscriber, id)));
    }

    private void handOver(String subscriber, String eventId) {
        remove(subscriber, eventId);
        if (!discards.undo(subscriber, eventId)) {
            throw Problem.conflict("Retention has removed the event. Put things right by hand, and press Dealt with");
        }
    }

    private void remove(String subscriber, String eventId) {
        entities.createNativeQuery(REMOVE)
                .setParameter(1, subscriber)
                .setParameter(2, eventId)
                .executeUpdate();
    }
}
