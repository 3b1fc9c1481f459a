package no.hendelse.bus.internal.bridge;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.Mapping;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.catalog.TopicShape;
import no.hendelse.bus.internal.delivery.RequestScope;
import no.hendelse.bus.internal.runtime.AddOn;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.support.DataSources;

/** One bridge in one environment on this node: its subscriber, and its connections in each direction that it has. */
public final class Bridge implements AddOn.Part {
    /** How many deliveries one attempt exports. */
    private static final int LONGEST_LIST = 500;

    private final BridgeSettings settings;
    private final SubscriberModel subscriber;
    private final Optional<Exporter> exporter;
    private final Optional<Importer> importer;
    private final Optional<TimedMapping> mapping;

    Bridge(
            BridgeSettings settings,
            AddOn.Site site,
            Catalog catalog,
            RequestScope requestScope,
            Optional<Mapping> bean) {
        this.settings = settings;
        this.mapping = bean.map(own -> new TimedMapping(own, settings, requestScope, site.threads()));
        Database database = site.database();
        Environment environment = settings.environment();
        Sources sources = new Sources(
                environment, site.installations(), DataSources.environments().size() > 1);
        BridgeTable table = new BridgeTable(database, settings.subscriber());
        Map<String, Handler> handlers = new TreeMap<>();
        if (settings.exports().isEmpty()) {
            exporter = Optional.empty();
        } else {
            Obstacles obstacles = new Obstacles(database, settings.subscriber());
            exporter = Optional.of(new Exporter(settings, table, obstacles, site.threads()));
            Waves waves = new Waves(
                    new Packer(settings, sources.own(), database, catalog, requestScope), exporter.get(), obstacles);
            settings.exports().forEach((topic, export) -> {
                TopicShape unmapped = TopicShape.unchanged(export.topic());
                handlers.put(topic, new Handler(unmapped, Handler.Takes.MIXED_LIST, true, "", waves));
            });
        }
        if (settings.imports().isEmpty()) {
            importer = Optional.empty();
        } else {
            MessageReader reader = new MessageReader(settings, sources, catalog, mapping);
            Inbox inbox = new Inbox(
                    settings.subscriber(), database, site.eventsStored(), catalog, requestScope, table, reader);
            for (String job : List.of(KeptMessage.UNREADABLE, KeptMessage.WAITING)) {
                handlers.put(job, Handler.ofOne(catalog.topic(job).orElseThrow(), false, kept -> {
                    inbox.handle((KeptMessage) kept.event());
                    return null;
                }));
            }
            String group = settings.group()
                    .orElse("hendelse-" + environment.id() + "-"
                            + site.installations().get(environment) + "-" + settings.name());
            importer = Optional.of(new Importer(settings, group, database, table, inbox));
        }
        // It is serial, so one node at a time sends for the bridge.
        subscriber = SubscriberModel.of(
                settings.subscriber(),
                settings.subscriber(),
                SubscriberModel.Kind.DECLARED,
                1,
                LONGEST_LIST,
                Waves.TIMEOUT,
                handlers);
    }

    @Override
    public SubscriberModel subscriber() {
        return subscriber;
    }

    @Override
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

    @Override
    public void close(Instant deadline) throws InterruptedException {
        mapping.ifPresent(TimedMapping::close);
        if (exporter.isPresent()) {
            exporter.get().close(deadline);
        }
    }
}
