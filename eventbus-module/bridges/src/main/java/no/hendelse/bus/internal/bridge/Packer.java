package no.hendelse.bus.internal.bridge;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Handler.Input;
import no.hendelse.bus.internal.delivery.RequestScope;
import no.hendelse.bus.internal.errors.AttemptFailed;
import no.hendelse.bus.internal.store.Database;

/** Makes the messages of a bridge's deliveries. */
record Packer(BridgeSettings bridge, String source, Database database, Catalog catalog, RequestScope requests) {
    private static final String PATHS =
            "select id, via from eventbus.outbox_events where id = any (:ids::text[]) and via is not null";

    /** By event id, the installations that an imported event has passed through. Only an event on an external topic can have any. */
    Map<String, String> pathsOf(List<? extends Input> events) {
        List<String> ids = events.stream()
                .map(Input::envelope)
                .filter(envelope -> exportOf(envelope).topic().isExternal())
                .map(Envelope::id)
                .toList();
        return ids.isEmpty()
                ? Map.of()
                : database.inTransaction(
                        () -> database.sql(PATHS).with("ids", ids).map("id", row -> row.getString("via")));
    }

    /** Empty if the event cannot be read or mapped. Its attempt has then failed. */
    Optional<Outgoing> pack(Input event, Map<String, String> paths) {
        Envelope envelope = event.envelope();
        Contents contents = event.contents();
        try {
            return Optional.of(new Outgoing(
                    bridge.destinationOf(envelope.topic()),
                    envelope.id() + ":" + bridge.name() + ":" + event.position(),
                    cloudEvent(envelope, contents).with("via", paths.getOrDefault(envelope.id(), ""))));
        } catch (Exception | Error e) {
            event.fail(e);
            return Optional.empty();
        }
    }

    /** A channel's mapper is the host's code, so it gets a request scope and the event's context, as a handler would. */
    private CloudEvent cloudEvent(Envelope envelope, Contents contents) throws Exception {
        Export export = exportOf(envelope);
        if (!export.exported().isMapped()) {
            return export.toCloudEvent(envelope, contents, source);
        }
        return requests.call(() -> AttemptFailed.unchecked(() -> {
            try (AutoCloseable unusedContext = catalog.restoreContext(contents)) {
                return export.toCloudEvent(envelope, contents, source);
            }
        }));
    }

    private Export exportOf(Envelope envelope) {
        return requireNonNull(bridge.exports().get(envelope.topic()));
    }
}
