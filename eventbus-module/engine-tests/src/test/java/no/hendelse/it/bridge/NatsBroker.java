package no.hendelse.it.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.Nats;
import io.nats.client.Options;
import io.nats.client.api.StreamConfiguration;
import io.nats.client.impl.Headers;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Debian's, whose one port speaks both ways. */
final class NatsBroker extends TestBroker {
    private final Map<String, Long> taken = new HashMap<>();

    @Override
    String scheme() {
        return "nats";
    }

    @Override
    String prefix() {
        return "ce-";
    }

    @Override
    String tlsUrl(String host) {
        return "tls://" + host + ":" + port;
    }

    @Override
    ProcessHandle launch() throws Exception {
        Files.writeString(
                folder.resolve("nats.conf"), """
                listen: 127.0.0.1:%d
                jetstream { store_dir: data }
                authorization { users: [{user: %s, password: '%s', permissions: {publish: {deny: forbidden}}}] }
                tls { cert_file: "%s", key_file: "%s" }
                allow_non_tls: true
                """.formatted(port, USER, PASSWORD, Localhost.CERTIFICATE, Localhost.KEY));
        return run(new ProcessBuilder("/usr/sbin/nats-server", "-c", "nats.conf"), this::connect);
    }

    private Connection connect() throws Exception {
        return Nats.connect(Options.builder()
                .server(url())
                .userInfo(USER, PASSWORD)
                .errorListener(new ErrorListener() {})
                .build());
    }

    @Override
    void create(String name) throws Exception {
        create(name, StreamConfiguration.builder());
    }

    void create(String name, StreamConfiguration.Builder stream) throws Exception {
        try (Connection nats = connect()) {
            nats.jetStreamManagement()
                    .addStream(stream.name(name).subjects(name).build());
        }
    }

    @Override
    String withhold(String name) {
        return "NATS has no stream for the subject " + name;
    }

    @Override
    void send(String name, List<Plain> messages) throws Exception {
        try (Connection nats = connect()) {
            for (Plain message : messages) {
                Headers headers = new Headers();
                message.headers().forEach(headers::put);
                nats.jetStream().publish(name, headers, message.body().getBytes(UTF_8));
            }
        }
    }

    @Override
    List<Plain> take(String name) throws Exception {
        try (Connection nats = connect()) {
            List<Plain> messages = new ArrayList<>();
            long last = nats.jetStreamManagement()
                    .getStreamInfo(name)
                    .getStreamState()
                    .getLastSequence();
            for (long number = taken.getOrDefault(name, 0L) + 1; number <= last; number++) {
                messages.add(Plain.of(new String(
                        nats.jetStreamManagement().getMessage(name, number).getData(), UTF_8)));
            }
            taken.put(name, last);
            return messages;
        }
    }
}
