package no.hendelse.bus.internal.bridge;

import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import java.util.List;
import no.hendelse.bus.internal.catalog.Discovery;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;

/** Adds the topics of {@link KeptMessage} to the catalog, if the deployment has a bridge. */
public class KeptTopics implements Extension {
    void include(@Observes BeforeBeanDiscovery start, BeanManager beans) {
        if (DataSources.environments().stream()
                .anyMatch(
                        environment -> Setting.of(environment, "bridges").find().isPresent())) {
            List.of(KeptMessage.Unreadable.class, KeptMessage.Waiting.class)
                    .forEach(beans.getExtension(Discovery.class)::include);
        }
    }
}
