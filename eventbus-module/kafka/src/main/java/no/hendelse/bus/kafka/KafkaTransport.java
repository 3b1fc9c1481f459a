package no.hendelse.bus.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.bridge.Transport;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;

/** {@code kafka://host:port,host:port}. The URL's query holds properties for the producer and the consumer. */
public final class KafkaTransport implements Transport {
    /** For a question to the broker. */
    static final Duration PATIENCE = Duration.ofSeconds(5);

    /** Event Hubs ends the connection at a larger request, and may take over 20 s to answer one. */
    private static final Map<String, Object> FOR_EVENT_HUBS = Map.of(
            "max.request.size",
            1_046_528,
            "request.timeout.ms",
            60_000,
            "default.api.timeout.ms",
            60_000,
            "delivery.timeout.ms",
            120_000);

    @Override
    public String scheme() {
        return "kafka";
    }

    @Override
    public int defaultPort(boolean tls) {
        return 9092;
    }

    @Override
    public void check(BrokerUrl url) {
        Map<String, String> given = url.properties();
        if (!given.getOrDefault("acks", "all").matches("(?i)all|-1")
                || !given.getOrDefault("enable.auto.commit", "false").equalsIgnoreCase("false")) {
            throw new IllegalArgumentException(
                    "acks must stay all and enable.auto.commit false, or a crash would lose events");
        }
        given.forEach((name, value) -> Stream.of(ProducerConfig.configDef(), ConsumerConfig.configDef())
                .flatMap(known -> Stream.ofNullable(known.configKeys().get(name)))
                .filter(key -> key.type() != ConfigDef.Type.PASSWORD)
                .forEach(key -> {
                    try {
                        Object parsed = ConfigDef.parseType(name, value, key.type());
                        Optional.ofNullable(key.validator).ifPresent(rule -> rule.ensureValid(name, parsed));
                    } catch (ConfigException e) {
                        throw new IllegalArgumentException(e.getMessage(), e);
                    }
                }));
    }

    @Override
    public Publisher publisher(BrokerUrl url) {
        return new KafkaPublisher(url);
    }

    @Override
    public Receiver receiver(BrokerUrl url, String topics, String group) {
        return new KafkaReceiver(
                url, Stream.of(topics.split(",")).map(String::strip).toList(), group);
    }

    /** The URL's properties win over the defaults. */
    static Map<String, Object> configuration(BrokerUrl url, Map<String, Object> defaults) {
        Map<String, Object> all = new HashMap<>(defaults);
        all.put("bootstrap.servers", String.join(",", url.servers()));
        all.put("reconnect.backoff.ms", 250);
        // So that an added partition, or a partition's new leader, is soon known. Event Hubs also ends a connection
        // that is idle for 240 s.
        all.put("metadata.max.age.ms", 10_000);
        all.put("connections.max.idle.ms", 180_000);
        if (url.servers().stream().anyMatch(server -> server.contains(".servicebus."))) {
            all.putAll(FOR_EVENT_HUBS);
        }
        // It would send the client's metrics to the broker, and wait for that as it closes.
        all.put("enable.metrics.push", false);
        boolean login = url.user().isPresent() || url.properties().containsKey("sasl.jaas.config");
        all.put("security.protocol", (login ? "SASL_" : "") + (url.tls() ? "SSL" : "PLAINTEXT"));
        if (login) {
            all.put("sasl.mechanism", "PLAIN");
        }
        url.user().ifPresent(user -> all.put("sasl.jaas.config", jaas(url, user)));
        url.trusted().ifPresent(file -> {
            all.put("ssl.truststore.type", "PEM");
            all.put("ssl.truststore.location", file.toString());
        });
        url.keyStore().ifPresent(own -> {
            all.put("ssl.keystore.type", "PKCS12");
            all.put("ssl.keystore.location", own.file().toString());
            all.put("ssl.keystore.password", own.password());
        });
        all.putAll(url.properties());
        return all;
    }

    private static String jaas(BrokerUrl url, String user) {
        boolean scram = url.properties().getOrDefault("sasl.mechanism", "").startsWith("SCRAM");
        return "org.apache.kafka.common.security." + (scram ? "scram.ScramLoginModule" : "plain.PlainLoginModule")
                + " required username=" + quoted(user) + " password="
                + quoted(url.password().orElse("")) + ";";
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    static boolean hasLeader(PartitionInfo partition) {
        return partition.leader() != null && !partition.leader().isEmpty();
    }

    /** What to throw for a failure of the client's. */
    static RuntimeException explained(Throwable failure) {
        if (failure instanceof TimeoutException) {
            // The client's own words are about its requests, and tell an operator nothing.
            return new IllegalStateException("Kafka has not answered for " + PATIENCE.toSeconds() + " s");
        }
        return failure instanceof AuthenticationException || failure instanceof AuthorizationException
                ? new Refusal("Kafka refuses the connection", failure)
                : new IllegalStateException("Kafka cannot be reached", failure);
    }
}
