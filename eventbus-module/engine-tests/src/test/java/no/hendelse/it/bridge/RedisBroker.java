package no.hendelse.it.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.resps.StreamEntry;

/** Debian's, which writes each entry to disk before it answers. */
final class RedisBroker extends TestBroker {
    private final Map<String, String> taken = new HashMap<>();

    @Override
    String scheme() {
        return "redis";
    }

    @Override
    String prefix() {
        return "ce_";
    }

    @Override
    ProcessHandle launch() throws Exception {
        Files.writeString(folder.resolve("redis.conf"), """
                bind 127.0.0.1
                port %d
                tls-port %d
                tls-cert-file "%s"
                tls-key-file "%s"
                tls-ca-cert-file "%3$s"
                appendonly yes
                appendfsync always
                user default off
                user %s on '>%s' ~* +@all
                """.formatted(
                        port, tlsPort, Localhost.CERTIFICATE, Localhost.KEY, USER, PASSWORD));
        return run(new ProcessBuilder("redis-server", "redis.conf"), () -> {
            Jedis redis = connect();
            redis.ping();
            return redis;
        });
    }

    Jedis connect() {
        return new Jedis(
                new HostAndPort("127.0.0.1", port),
                DefaultJedisClientConfig.builder()
                        .serverDefaultProtocol()
                        .user(USER)
                        .password(PASSWORD)
                        .build());
    }

    @Override
    void create(String name) {
        try (Jedis redis = connect()) {
            redis.del(name);
        }
    }

    @Override
    String withhold(String name) {
        try (Jedis redis = connect()) {
            redis.set(name, "no stream");
            return "WRONGTYPE";
        }
    }

    @Override
    void send(String name, List<Plain> messages) {
        try (Jedis redis = connect()) {
            for (Plain message : messages) {
                List<byte[]> arguments = new ArrayList<>(
                        List.of(name.getBytes(UTF_8), "*".getBytes(UTF_8), "data".getBytes(UTF_8), message.bytes()));
                message.headers()
                        .forEach((field, value) -> Collections.addAll(
                                arguments, field.getBytes(UTF_8), value.getBytes(message.charset())));
                redis.sendCommand(Protocol.Command.XADD, arguments.toArray(byte[][]::new));
            }
        }
    }

    @Override
    List<Plain> take(String name) {
        try (Jedis redis = connect()) {
            List<StreamEntry> entries = redis.xrange(name, taken.getOrDefault(name, "-"), "+");
            entries.forEach(entry -> taken.put(name, "(" + entry.getID()));
            return entries.stream()
                    .map(entry -> Plain.of(entry.getFields().get("data")))
                    .toList();
        }
    }

    @Override
    void trim(String name) {
        try (Jedis redis = connect()) {
            redis.xtrim(name, 0, false);
        }
    }
}
