package no.hendelse.it.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.impl.LongStringHelper;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import no.hendelse.launcher.Ports;

/** Debian's, with quorum queues, and a limit of 1 MiB on a message. */
final class RabbitBroker extends TestBroker {
    private final int mapperPort = Ports.pick();
    private final int clusterPort = Ports.pick();

    interface Work<T> {
        T on(Channel channel) throws Exception;
    }

    @Override
    String scheme() {
        return "amqp";
    }

    @Override
    String prefix() {
        return "cloudEvents:";
    }

    @Override
    ProcessHandle launch() throws Exception {
        Files.writeString(folder.resolve("rabbitmq.conf"), """
                listeners.tcp.1 = 127.0.0.1:%d
                listeners.ssl.1 = 127.0.0.1:%d
                ssl_options.certfile = %s
                ssl_options.keyfile = %s
                default_user = %s
                default_pass = %s
                max_message_size = 1048576
                """.formatted(
                        port, tlsPort, Localhost.CERTIFICATE, Localhost.KEY, USER, PASSWORD));
        return run(
                program("epmd -port $ERL_EPMD_PORT -address 127.0.0.1 & /usr/lib/rabbitmq/bin/rabbitmq-server"),
                this::connect);
    }

    private ProcessBuilder program(String script) {
        ProcessBuilder command = new ProcessBuilder("sh", "-c", script);
        command.environment()
                .putAll(Map.of(
                        "HOME", folder.toString(),
                        "RABBITMQ_NODENAME", "test@localhost",
                        "RABBITMQ_DIST_PORT", String.valueOf(clusterPort),
                        "ERL_EPMD_PORT", String.valueOf(mapperPort),
                        "ERL_EPMD_ADDRESS", "127.0.0.1",
                        "ERL_FLAGS",
                                "-start_epmd false +sbwt none +sbwtdcpu none +sbwtdio none -kernel inet_dist_use_interface {127,0,0,1}",
                        "RABBITMQ_MNESIA_BASE", folder.resolve("data").toString(),
                        "RABBITMQ_LOG_BASE", folder.resolve("log").toString(),
                        "RABBITMQ_CONFIG_FILE", folder.resolve("rabbitmq.conf").toString(),
                        "RABBITMQ_ENABLED_PLUGINS_FILE",
                                folder.resolve("plugins").toString()));
        return command;
    }

    /** At 0 the broker raises its memory alarm, and blocks all who publish. */
    void setMemoryLimit(double share) throws Exception {
        Process control = program("/usr/lib/rabbitmq/bin/rabbitmqctl set_vm_memory_high_watermark " + share)
                .start();
        assertThat(control.waitFor())
                .as(new String(control.getErrorStream().readAllBytes(), UTF_8))
                .isZero();
    }

    private Connection connect() throws Exception {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(port);
        factory.setUsername(USER);
        factory.setPassword(PASSWORD);
        return factory.newConnection();
    }

    <T> T with(Work<T> work) throws Exception {
        try (Connection connection = connect()) {
            return work.on(connection.createChannel());
        }
    }

    @Override
    void create(String name) throws Exception {
        with(channel -> {
            channel.exchangeDeclare(name, "topic", true);
            channel.queueDeclare(name, true, false, false, Map.of("x-queue-type", "quorum"));
            return channel.queueBind(name, name, "#");
        });
    }

    @Override
    String withhold(String name) throws Exception {
        with(channel -> channel.exchangeDeclare(name, "topic", true));
        return "RabbitMQ has no queue for the routing key";
    }

    @Override
    void send(String name, List<Plain> messages) throws Exception {
        with(channel -> {
            channel.confirmSelect();
            for (Plain message : messages) {
                Map<String, Object> headers = new HashMap<>();
                message.headers()
                        .forEach((header, value) ->
                                headers.put(header, LongStringHelper.asLongString(value.getBytes(message.charset()))));
                headers.remove("content-encoding");
                AMQP.BasicProperties properties = new AMQP.BasicProperties.Builder()
                        .headers(headers)
                        .contentEncoding(message.headers().get("content-encoding"))
                        .build();
                channel.basicPublish(name, "plain", properties, message.bytes());
            }
            return channel.waitForConfirms();
        });
    }

    @Override
    List<Plain> take(String name) throws Exception {
        return with(channel -> {
            List<Plain> messages = new ArrayList<>();
            for (GetResponse next = channel.basicGet(name, true); next != null; next = channel.basicGet(name, true)) {
                Map<String, String> properties = Map.of(
                        "routing-key", next.getEnvelope().getRoutingKey(),
                        "delivery-mode", String.valueOf(next.getProps().getDeliveryMode()));
                messages.add(new Plain(null, properties, new String(next.getBody(), UTF_8)));
            }
            return messages;
        });
    }

    @Override
    void trim(String name) throws Exception {
        with(channel -> channel.queuePurge(name));
    }
}
