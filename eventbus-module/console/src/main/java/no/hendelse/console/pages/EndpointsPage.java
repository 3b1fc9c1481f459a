package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.endpoints.Endpoint;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.Workload;
import no.hendelse.bus.operations.Workloads;

/** The endpoints, trouble first. */
@Named("hendelseEndpoints")
@RequestScoped
public class EndpointsPage extends ConsolePage<List<EndpointsPage.Row>> {
    @Inject
    Endpoints endpoints;

    @Inject
    Workloads workloads;

    public record Row(Endpoint endpoint, Counts counts) {}

    @Override
    List<Row> load() {
        Map<String, Counts> counts = workloads.now().by(Workload.Load::subscriber);
        return endpoints.all().stream()
                .map(endpoint -> new Row(endpoint, counts.getOrDefault(endpoint.subscriber(), Counts.NONE)))
                .sorted(Comparator.comparing((Row row) -> row.endpoint().state().equals("active"))
                        .thenComparing(Row::counts, Counts.TROUBLE_FIRST))
                .toList();
    }
}
