package no.hendelse.bench.bus;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.endpoints.Endpoint;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.operations.Operator;

/** Makes an endpoint of the {@code url} parameter, or else fires an event for the endpoints. It answers with the number of threads. */
@WebServlet("/fan-out")
public class FanOutServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @EventTopic(name = "order.announced")
    record Announced(@Key UUID key, String filler) implements DomainEvent {}

    @Inject
    transient Endpoints endpoints;

    @Inject
    transient Orders orders;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String url = request.getParameter("url");
        Environment.LIVE.run(() -> {
            if (url == null) {
                orders.announce(new Announced(UUID.randomUUID(), "x".repeat(260)));
            } else {
                endpoints.create(
                        new Endpoint.Request(
                                url, List.of("order.announced"), null, Endpoint.Format.STANDARD, false, false),
                        null,
                        new Operator("benchmark", null));
            }
        });
        response.getWriter().print(ManagementFactory.getThreadMXBean().getThreadCount());
    }
}
