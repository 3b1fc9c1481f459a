package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import no.hendelse.bus.endpoints.Endpoint;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.Workload;
import no.hendelse.bus.operations.Workloads;
import org.jspecify.annotations.Nullable;

/** The endpoints, trouble first. A new one's secret is in the answer to its form, and nowhere else. */
@Named("hendelseEndpoints")
@RequestScoped
public class EndpointsPage extends ConsolePage<List<EndpointsPage.Row>> {
    @Inject
    Endpoints endpoints;

    @Inject
    Workloads workloads;

    private Endpoints.@Nullable WithSecret made;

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

    public void create() {
        act(() -> {
            made = endpoints.create(
                    new Endpoint.Request(
                            Parameters.require("url"),
                            Stream.of(Parameters.require("topics").split("[,\\s]+"))
                                    .filter(topic -> !topic.isEmpty())
                                    .toList(),
                            Parameters.find("tenantId").orElse(null),
                            Parameters.find("cloudEvents").isPresent()
                                    ? Endpoint.Format.CLOUDEVENTS
                                    : Endpoint.Format.STANDARD,
                            Parameters.find("personalData").isPresent(),
                            Parameters.find("providerEvents").isPresent()),
                    null,
                    Parameters.operator());
            reload();
        });
    }

    public Endpoints.@Nullable WithSecret getMade() {
        return made;
    }
}
