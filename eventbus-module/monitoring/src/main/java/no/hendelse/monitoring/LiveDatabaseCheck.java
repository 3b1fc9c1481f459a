package no.hendelse.monitoring;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.status.Bridges;
import no.hendelse.bus.operations.Connections;
import no.hendelse.bus.support.DataSources;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** Without the live database a node can do nothing. Without a broker or the sandbox it still takes requests, so those are only details. */
@Readiness
@ApplicationScoped
public class LiveDatabaseCheck implements HealthCheck {

    @Inject
    Connections connections;

    @Inject
    Bridges bridges;

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder response =
                HealthCheckResponse.named("live-database").status(Environment.LIVE.call(connections::isDatabaseUp));
        for (Environment environment : DataSources.environments()) {
            environment
                    .call(connections::isBrokerUp)
                    .ifPresent(up -> response.withData(environment.id() + "-broker", up ? "UP" : "DOWN"));
            environment
                    .call(bridges::upOnThisNode)
                    .forEach((name, up) -> response.withData(environment.id() + "-bridge-" + name, up ? "UP" : "DOWN"));
            if (environment != Environment.LIVE) {
                response.withData(
                        environment.id() + "-database", environment.call(connections::isDatabaseUp) ? "UP" : "DOWN");
            }
        }
        return response.build();
    }
}
