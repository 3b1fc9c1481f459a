package no.hendelse.bench.bus;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.EventTopic;

/** Times events from one node to another. One node gets {@code /listen}, and the other {@code /fire}. Each call answers with the milliseconds so far. */
@WebServlet("/hop/*")
public class HopServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @EventTopic(name = "order.hopped")
    record Hopped(Instant firedAt) implements DomainEvent {}

    private final transient Queue<Double> millis = new ConcurrentLinkedQueue<>();

    @Inject
    transient EventBus bus;

    @Inject
    transient Orders orders;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Environment.LIVE.run(() -> {
            switch (request.getPathInfo()) {
                case "/listen" ->
                    bus.subscribe(
                            Hopped.class,
                            (event, envelope) -> millis.add(Duration.between(event.firedAt(), Instant.now())
                                            .toNanos()
                                    / 1e6));
                case "/fire" -> orders.announce(new Hopped(Instant.now()));
                default -> {}
            }
        });
        response.getWriter().print(millis);
    }
}
