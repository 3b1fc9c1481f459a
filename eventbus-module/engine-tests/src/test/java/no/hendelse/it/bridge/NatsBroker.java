package no.hendelse.it.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.Nats;
import io.nats.client.Options;
import io.nats.client.api.StreamConfiguration;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import no.hendelse.bus.support.Json;
import no.hendelse.launcher.Ports;

/** Debian's, whose one port speaks both ways. */
final class NatsBroker extends TestBroker {
    private final Map<String, Long> taken = new HashMap<>();
    private final int leafPort = Ports.pick();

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
        Files.writeString(folder.resolve("nats.conf"), """
                listen: 127.0.0.1:%d
                jetstream { store_dir: data, domain: hub }
                leafnodes { listen: 127.0.0.1:%d }
                authorization { users: [
                  {user: %s, password: '%s', permissions: {publish: {deny: forbidden}}},
                  {user: least, password: least, permissions: {subscribe: "_INBOX.>", publish: [
                    "*", "$JS.API.STREAM.NAMES", "$JS.API.STREAM.INFO.*", "$JS.API.STREAM.MSG.GET.*", "$JS.API.CONSUMER.>", "$JS.ACK.>"]}}] }
                tls { cert_file: "%s", key_file: "%s" }
                allow_non_tls: true
                """.formatted(
                        port, leafPort, USER, PASSWORD, Localhost.CERTIFICATE, Localhost.KEY));
        return run(new ProcessBuilder("/usr/sbin/nats-server", "-c", "nats.conf"), this::connect);
    }

    /** A server with a JetStream of its own, which reaches this server's in the domain {@code hub}. */
    Process startLeaf(int ownPort) throws IOException {
        Files.writeString(folder.resolve("leaf.conf"), """
                listen: 127.0.0.1:%d
                jetstream { store_dir: leaf, domain: leaf }
                leafnodes { remotes: [{url: "nats://%s:%s@127.0.0.1:%d"}] }
                """.formatted(
                        ownPort, USER, URLEncoder.encode(PASSWORD, UTF_8), leafPort));
        return new ProcessBuilder("/usr/sbin/nats-server", "-c", "leaf.conf", "-l", "leaf.log")
                .directory(folder.toFile())
                .start();
    }

    Connection connect() throws Exception {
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

    /** In NATS's own protocol, since its Java client sends no header that is not ASCII, as those for Go and JavaScript do. */
    @Override
    void send(String name, List<Plain> messages) throws Exception {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(30_000);
            OutputStream out = socket.getOutputStream();
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            String login = Json.MAPPER.writeValueAsString(
                    Map.of("user", USER, "pass", PASSWORD, "headers", true, "verbose", false));
            out.write(("CONNECT " + login + "\r\nSUB stored 1\r\n").getBytes(UTF_8));
            for (Plain message : messages) {
                byte[] headers = message.headers().entrySet().stream()
                        .map(header -> header.getKey() + ": " + header.getValue() + "\r\n")
                        .collect(Collectors.joining("", "NATS/1.0\r\n", "\r\n"))
                        .getBytes(message.charset());
                ByteArrayOutputStream frame = new ByteArrayOutputStream();
                frame.write("HPUB %s stored %d %d\r\n"
                        .formatted(name, headers.length, headers.length + message.bytes().length)
                        .getBytes(UTF_8));
                frame.write(headers);
                frame.write(message.bytes());
                frame.write("\r\n".getBytes(UTF_8));
                frame.writeTo(out);
                assertThat(in.lines()
                                .filter(line -> line.startsWith("{"))
                                .findFirst()
                                .orElseThrow())
                        .contains("\"seq\"")
                        .doesNotContain("error");
            }
        }
    }

    @Override
    void trim(String name) throws Exception {
        try (Connection nats = connect()) {
            nats.jetStreamManagement().purgeStream(name);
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
