package no.hendelse.it.faults;

import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import no.hendelse.it.faults.node.Doors;
import no.hendelse.launcher.demo.Client;

/** Sends commands and webhooks to every node over HTTP, and notes each that is answered with success. */
final class Callers {
    private static final int EACH = 3;

    private final Cluster cluster;
    private final ScheduledExecutorService threads;
    private final Queue<String> answered = new ConcurrentLinkedQueue<>();

    Callers(Cluster cluster) {
        this.cluster = cluster;
        threads = Executors.newScheduledThreadPool(2 * EACH * cluster.nodes.size());
        for (Node node : cluster.nodes) {
            Client client = new Client(node.url(), "none", Duration.ofSeconds(10));
            for (int i = 0; i < EACH; i++) {
                repeat(() -> command(client));
                repeat(new Provider(client));
            }
        }
    }

    private void repeat(Runnable call) {
        Future<?> unused = threads.scheduleAtFixedRate(
                () -> {
                    try {
                        call.run();
                    } catch (UncheckedIOException noAnswer) {
                        // The checker asks nothing of a call that got no answer.
                    }
                },
                0,
                500,
                TimeUnit.MILLISECONDS);
    }

    private void command(Client client) {
        String token = UUID.randomUUID().toString();
        Client.Reply reply = client.post("/commands?token=" + token, Map.of("token", token));
        if (reply.status() / 100 == 2) {
            note("command", token, reply.body().contains(token));
        }
    }

    /** Sends a webhook again until it gets a 2xx, and never after that. */
    private final class Provider implements Runnable {
        private final Client client;
        private String token = UUID.randomUUID().toString();

        Provider(Client client) {
            this.client = client;
        }

        @Override
        public void run() {
            Client.Reply reply = client.webhook("harness", "{\"token\": \"" + token + "\"}", "Secret", Doors.SECRET);
            if (reply.status() / 100 == 2) {
                note("webhook", token, reply.body().contains("duplicate"));
                token = UUID.randomUUID().toString();
            }
        }
    }

    private void note(String kind, String token, boolean ownAnswer) {
        answered.add("('%s', '%s', %s)".formatted(kind, token, ownAnswer));
    }

    /** Hands the notes to the checker. */
    void stop() throws InterruptedException, SQLException {
        threads.shutdown();
        threads.awaitTermination(1, TimeUnit.MINUTES);
        cluster.sql(answered.stream().collect(Collectors.joining(",", "insert into answered values ", "")));
    }
}
