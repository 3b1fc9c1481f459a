package no.hendelse.it.bridge;

import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.JetStreamManagement;
import io.nats.client.Nats;
import io.nats.client.Options;
import io.nats.client.api.ClusterInfo;
import io.nats.client.api.StreamConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.launcher.Ports;

/** Debian's, with JetStream. A server's name is its number. */
final class NatsCluster extends BrokerCluster {
    private final List<Integer> ports =
            Stream.generate(Ports::pick).distinct().limit(2 * SIZE).toList();

    NatsCluster() throws IOException {}

    @Override
    String scheme() {
        return "nats";
    }

    @Override
    String address(int server) {
        return "127.0.0.1:" + ports.get(server);
    }

    @Override
    ProcessHandle launch(int server) throws IOException {
        Path home = Files.createDirectories(folder.resolve(String.valueOf(server)));
        String routes = ports.stream()
                .skip(SIZE)
                .map(port -> "\"nats://127.0.0.1:" + port + "\"")
                .collect(Collectors.joining(", "));
        Files.writeString(
                home.resolve("nats.conf"), """
                server_name: "%d"
                listen: %s
                jetstream { store_dir: data }
                cluster { name: test, listen: 127.0.0.1:%d, routes: [%s] }
                """.formatted(server, address(server), ports.get(SIZE + server), routes));
        return new ProcessBuilder("/usr/sbin/nats-server", "-c", "nats.conf")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        home.resolve("broker.log").toFile()))
                .start()
                .toHandle();
    }

    @Override
    void create(String name) {
        patiently().untilAsserted(() -> {
            try (Connection nats = connect()) {
                nats.jetStreamManagement()
                        .addStream(StreamConfiguration.builder()
                                .name(name)
                                .subjects(name)
                                .replicas(SIZE)
                                .build());
            }
        });
        awaitInSync(name);
    }

    @Override
    int leader(String name) throws Exception {
        try (Connection nats = connect()) {
            return Integer.parseInt(nats.jetStreamManagement()
                    .getStreamInfo(name)
                    .getClusterInfo()
                    .getLeader());
        }
    }

    @Override
    boolean isInSync(String name) throws Exception {
        try (Connection nats = connect()) {
            JetStreamManagement streams = nats.jetStreamManagement();
            return isInSync(streams.getStreamInfo(name).getClusterInfo())
                    && streams.getConsumers(name).stream().allMatch(consumer -> isInSync(consumer.getClusterInfo()));
        }
    }

    private static boolean isInSync(ClusterInfo group) {
        return group.getLeader() != null
                && group.getReplicas().stream()
                                .filter(copy -> copy.isCurrent() && !copy.isOffline())
                                .count()
                        == SIZE - 1;
    }

    private Connection connect() throws Exception {
        return Nats.connect(Options.builder()
                .servers(addresses().split(","))
                .errorListener(new ErrorListener() {})
                .build());
    }
}
