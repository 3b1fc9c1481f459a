package no.hendelse.bench.bus;

import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Tenant;
import no.hendelse.bus.internal.admin.Nodes;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.support.Json;

/**
 * Lets one tenant's backlog build up behind a pause, and times its drain. With {@code ?beside=true}, other tenants fire ten
 * events a second meanwhile, and it also times how long those wait.
 */
@WebServlet("/tenants")
public class TenantsServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final String SUBSCRIBER = "turns";
    private static final String LARGE = "large";
    private static final int AT_A_TIME = 1000;
    private static final Operator OPERATOR = new Operator("benchmark", null);

    @EventTopic(name = "order.of_tenant")
    record OfTenant(@Tenant String tenant, @Key String key, int id, long firedAtNanos) implements DomainEvent {}

    @Subscriber(value = SUBSCRIBER, concurrency = 8)
    static class Turns {
        static volatile CountDownLatch backlogLeft = new CountDownLatch(0);
        static final BlockingQueue<Double> WAITS = new LinkedBlockingQueue<>();

        @Handles
        void on(OfTenant event) throws SQLException {
            if (event.tenant().equals(LARGE)) {
                backlogLeft.countDown();
            } else {
                WAITS.add((System.nanoTime() - event.firedAtNanos()) / 1e6);
            }
            try (Connection connection = Inserting.database().getConnection()) {
                new Sql(connection, "insert into turns values (:id)")
                        .with("id", event.id())
                        .update();
            }
        }
    }

    @Inject
    transient Orders orders;

    @Inject
    transient Subscribers subscribers;

    @Inject
    transient Nodes nodes;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try (Environment.Scope unused = Environment.LIVE.enter()) {
            int backlog = Integer.parseInt(request.getParameter("backlog"));
            buildUp(backlog);
            response.getWriter()
                    .print(Json.MAPPER.writeValueAsString(
                            drain(backlog, Boolean.parseBoolean(request.getParameter("beside")))));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ServletException(e);
        }
    }

    private void buildUp(int backlog) throws InterruptedException {
        subscribers.pause(SUBSCRIBER, OPERATOR);
        for (int first = 0; first < backlog; first += AT_A_TIME) {
            orders.announce(IntStream.range(first, first + AT_A_TIME)
                    .mapToObj(id -> new OfTenant(LARGE, "key-" + id, id, 0))
                    .toArray(DomainEvent[]::new));
        }
        while (nodes.unrelayedSince().isPresent()) {
            Thread.sleep(10);
        }
    }

    private Map<String, Double> drain(int backlog, boolean beside) throws InterruptedException {
        Turns.backlogLeft = new CountDownLatch(backlog);
        long began = System.nanoTime();
        subscribers.resume(SUBSCRIBER, OPERATOR);
        int fired = 0;
        do {
            if (beside) {
                orders.announce(new OfTenant("small-" + fired % 20, "own-" + fired, fired++, System.nanoTime()));
            }
        } while (!Turns.backlogLeft.await(100, TimeUnit.MILLISECONDS));
        Map<String, Double> figures =
                new HashMap<>(Map.of("deliveriesPerSecond", backlog * 1e9 / (System.nanoTime() - began)));
        List<Double> waits = new ArrayList<>();
        while (waits.size() < fired) {
            waits.add(Turns.WAITS.take());
        }
        Collections.sort(waits);
        if (beside) {
            figures.putAll(Map.of(
                    "p50Millis",
                    waits.get(fired / 2),
                    "p99Millis",
                    waits.get(fired * 99 / 100),
                    "maxMillis",
                    waits.get(fired - 1)));
        }
        return figures;
    }
}
