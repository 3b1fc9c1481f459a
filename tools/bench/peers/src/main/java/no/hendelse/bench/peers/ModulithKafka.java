package no.hendelse.bench.peers;

import java.sql.SQLException;
import javax.sql.DataSource;
import no.hendelse.bench.Contestant;
import no.hendelse.bench.Order;
import no.hendelse.bench.Records;
import no.hendelse.bench.Workload;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.modulith.events.Externalized;
import org.springframework.transaction.annotation.Transactional;

/** Spring Modulith's externalization to Kafka, with the registry that {@link Modulith} has. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import(ModulithKafka.Orders.class)
public class ModulithKafka {
    @Externalized(Records.TOPIC + "::#{key()}")
    public record Placed(String key, int id, String filler) {}

    /** @param serial whether it sends one event at a time, which is Modulith's own means against reordering */
    static Contestant start(DataSource database, int threads, boolean serial) {
        return Modulith.start(
                ModulithKafka.class,
                database,
                threads,
                "spring.kafka.bootstrap-servers=" + System.getenv(Records.ADDRESS),
                "spring.kafka.producer.properties.linger.ms=" + (serial ? 0 : 5),
                "spring.modulith.events.externalization.serialize-externalization=" + serial);
    }

    public static class Orders implements Contestant {
        private final DataSource database;
        private final ApplicationEventPublisher events;

        Orders(DataSource database, ApplicationEventPublisher events) {
            this.database = database;
            this.events = events;
        }

        @Override
        @Transactional(rollbackFor = SQLException.class)
        public void produce(Order order) throws SQLException {
            Workload.place(DataSourceUtils.getConnection(database), order);
            events.publishEvent(new Placed(order.key(), order.id(), order.filler()));
            Workload.committing(order);
        }
    }
}
