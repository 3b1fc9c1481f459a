package no.hendelse.launcher;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** What {@code ./run split} adds: a Kafka, the service in {@code examples/receipts}, and the bridges between that and sandbox. */
final class Split implements AutoCloseable {
    private static final String PAYMENTS = "sandbox.payments";
    private static final String RECEIPTS = "sandbox.receipts";

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final Settings service = new Settings(Map.of());
    private final Path checkout;
    private final Home monolith;

    Split(Path checkout, Home monolith) {
        this.checkout = checkout;
        this.monolith = monolith;
    }

    /** Starts Kafka and the service, and adds the bridge to the monolith's settings. Returns the service's server, which is still starting. */
    synchronized Liberty start(Settings settings) throws Exception {
        service.put("PORT", String.valueOf(settings.port() + 1));
        Ports.requireFree(service.host(), service.port(), "The service takes the port after HENDELSE_PORT.");
        Kafka kafka = keep(Kafka.ofCheckout(checkout, monolith.folder("kafka"), monolith.port("KAFKA_PORT")));
        kafka.start(List.of(PAYMENTS, RECEIPTS));
        String url = "kafka://" + kafka.address();

        settings.put("SANDBOX_BRIDGES", "kafka");
        Map.of(
                        "URL",
                        url,
                        "EXPORT",
                        "payment.captured",
                        "EXPORT_TO",
                        PAYMENTS,
                        "IMPORT",
                        "message.posted",
                        "IMPORT_FROM",
                        RECEIPTS)
                .forEach((name, value) -> settings.put("SANDBOX_BRIDGE_KAFKA_" + name, value));

        // The rest of the service's bridge is in its microprofile-config.properties.
        service.put("LIVE_BRIDGE_KAFKA_URL", url);
        service.put("BROKER_URL", "none");
        Home home = keep(new Home(monolith.folder("receipts")));
        Liberty.stopOrphan(home);
        keep(Services.start(home, service));
        Path example = checkout.resolve("examples/receipts");
        Distribution distribution = new Distribution(
                Distribution.ofCheckout(checkout).liberty(),
                example.resolve("src/main/liberty/config/server.xml"),
                example.resolve("target/receipts.war"),
                "receipts.war");
        return keep(new Liberty(distribution, home, service));
    }

    String url() {
        return service.url() + "/receipts";
    }

    private <T extends AutoCloseable> T keep(T part) {
        started.push(part);
        return part;
    }

    @Override
    public synchronized void close() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }
}
