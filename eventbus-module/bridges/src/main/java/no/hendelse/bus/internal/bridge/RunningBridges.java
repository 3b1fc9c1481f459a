package no.hendelse.bus.internal.bridge;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.Mapping;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.delivery.RequestScope;
import no.hendelse.bus.internal.runtime.AddOn;

/** The bridges of this node. */
@ApplicationScoped
public class RunningBridges implements AddOn {
    private final Map<Environment, List<Bridge>> running = new ConcurrentHashMap<>();
    private volatile List<BridgeSettings> settings = List.of();

    @Inject
    Catalog catalog;

    @Inject
    RequestScope requestScope;

    @Inject
    Instance<Mapping> mappings;

    @Override
    public Set<String> configure() {
        settings = BridgeSettings.readAll(catalog);
        return Set.of("bridges");
    }

    @Override
    public List<Part> partsFor(Site site) {
        Environment environment = site.database().environment();
        List<Bridge> bridges = settings(environment).stream()
                .map(bridge -> new Bridge(bridge, site, catalog, requestScope, mappingOf(bridge.name())))
                .toList();
        running.put(environment, bridges);
        return List.copyOf(bridges);
    }

    private Optional<Mapping> mappingOf(String bridge) {
        return mappings.stream()
                .filter(mapping -> mapping.bridge().strip().equalsIgnoreCase(bridge))
                .reduce((one, other) -> {
                    throw new IllegalStateException(
                            "Two beans are a Mapping for the bridge " + bridge + ". Merge them");
                });
    }

    public List<BridgeSettings> settings(Environment environment) {
        return settings.stream()
                .filter(bridge -> bridge.environment() == environment)
                .toList();
    }

    public List<Bridge> in(Environment environment) {
        return running.getOrDefault(environment, List.of());
    }

    @Override
    public void stop() {
        settings.forEach(bridge -> bridge.transport().stop());
    }
}
