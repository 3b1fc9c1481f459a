package no.hendelse.bus.internal.outbox;

import java.util.List;
import java.util.Optional;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.ContextModel;
import no.hendelse.bus.internal.catalog.Topic;
import org.jspecify.annotations.Nullable;

/**
 * What an event takes over from where it is fired: from the event that is being handled, or else from the host's context.
 *
 * @param correlationId null if the event begins a chain
 */
record Origin(
        @Nullable String correlationId,
        @Nullable String causationId,
        @Nullable String tenantId,
        @Nullable String context,
        List<String> references) {
    static final Origin NONE = new Origin(null, null, null, null, List.of());

    /** An event with no cause shares the correlation of the first event of its transaction. */
    static Origin of(Catalog catalog, Topic topic, @Nullable FiredEvent first) {
        Optional<Cause> cause = Cause.current();
        if (cause.isPresent()) {
            Envelope handled = cause.get().envelope();
            String context = cause.get().context();
            List<String> references = context == null
                    ? List.of()
                    : catalog.context()
                            .map(model -> model.referencesIn(context))
                            .orElse(List.of());
            return new Origin(handled.correlationId(), handled.id(), handled.tenantId(), context, references);
        }
        String correlation = first == null ? null : first.envelope().correlationId();
        return catalog.context()
                .filter(model -> topic.recurrence().isEmpty())
                .flatMap(ContextModel::capture)
                .map(captured ->
                        new Origin(correlation, null, captured.tenantId(), captured.json(), captured.references()))
                .orElse(new Origin(correlation, null, null, null, List.of()));
    }
}
