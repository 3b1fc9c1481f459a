package no.hendelse.bus.internal.bridge;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.Mapping;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.KeptMessage;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Dispatcher;
import no.hendelse.bus.internal.delivery.Sink;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.support.DataSources;

/** One bridge in one environment on this node: its subscriber, and its connections in each direction that it has. */
public final class Bridge {
    /** How many deliveries go in one shipment. */
    private static final int SHIPMENT = 500;

    private final BridgeSettings settings;
    private final SubscriberModel subscriber;
    private final Optional<Exporter> exporter;
    private final Optional<Importer> importer;

    /**
     * It starts no thread and makes no connection before its loops run.
     *
     * @param relay hears of stored events
     */
    public Bridge(
            BridgeSettings settings,
            Map<Environment, String> installations,
            Dispatcher dispatcher,
            Optional<Mapping> mapping,
            ThreadFactory threads,
            Runnable relay) {
        this.settings = settings;
        Database database = dispatcher.database();
        Environment environment = settings.environment();
        Sources sources = new Sources(
                environment, installations, DataSources.environments().size() > 1);
        BridgeTable table = new BridgeTable(database, settings.subscriber());
        Map<String, Handler> handlers = new TreeMap<>();
        settings.exports().forEach((topic, export) -> handlers.put(topic, Handler.ofSink(export.topic())));
        exporter = settings.exports().isEmpty()
                ? Optional.empty()
                : Optional.of(new Exporter(settings, sources.own(), table, threads));
        if (settings.imports().isEmpty()) {
            importer = Optional.empty();
        } else {
            MessageReader reader = new MessageReader(settings, sources, dispatcher.catalog(), mapping);
            Inbox inbox = new Inbox(settings.subscriber(), dispatcher, table, reader, relay);
            for (String job : List.of(KeptMessage.UNREADABLE, KeptMessage.WAITING)) {
                handlers.put(
                        job,
                        new Handler(
                                dispatcher.catalog().topic(job).orElseThrow(), false, (kept, envelope, delivery) -> {
                                    inbox.handle((KeptMessage) kept);
                                    return null;
                                }));
            }
            String group = settings.group()
                    .orElse("hendelse-" + environment.id() + "-" + installations.get(environment) + "-"
                            + settings.name());
            importer = Optional.of(new Importer(settings, group, database, table, inbox));
        }
        subscriber = SubscriberModel.bridge(settings.subscriber(), SHIPMENT, handlers);
    }

    public SubscriberModel subscriber() {
        return subscriber;
    }

    public Optional<Sink> sink() {
        return exporter.map(sink -> sink);
    }

    /** For the engine to run. Call it once. */
    public List<Loop> loops() {
        return Stream.concat(
                        exporter.map(Exporter::loop).stream(),
                        importer
                                .map(step -> new Loop(settings.environment(), subscriber.name() + "-import", step))
                                .stream())
                .toList();
    }

    public String name() {
        return settings.name();
    }

    /** Whether this node has no trouble with the broker. It never waits. */
    public boolean isUp() {
        return Stream.concat(exporter.map(Exporter::link).stream(), importer.map(Importer::link).stream())
                .noneMatch(link -> link.report().state().isTrouble());
    }

    /** Call it when its lane and its loops have stopped. */
    public void close(Instant deadline) throws InterruptedException {
        if (exporter.isPresent()) {
            exporter.get().close(deadline);
        }
    }
}
