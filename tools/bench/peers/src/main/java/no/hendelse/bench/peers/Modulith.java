package no.hendelse.bench.peers;

import java.sql.SQLException;
import javax.sql.DataSource;
import no.hendelse.bench.Contestant;
import no.hendelse.bench.Order;
import no.hendelse.bench.Workload;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.modulith.events.ApplicationModuleListener;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Spring Modulith's JDBC event registry, deleting what is complete, with a bounded queue. It keeps no order. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import({Modulith.Orders.class, Modulith.Listeners.class})
public class Modulith {
    private static final int QUEUE = 1000;

    static Contestant start(DataSource database, int threads) {
        return start(Modulith.class, database, threads, "spring.modulith.events.externalization.enabled=false");
    }

    static Contestant start(Class<?> application, DataSource database, int threads, String... properties) {
        return new SpringApplicationBuilder(application)
                .bannerMode(Banner.Mode.OFF)
                .properties(properties)
                .properties(
                        "spring.modulith.events.jdbc.schema-initialization.enabled=true",
                        "spring.modulith.events.completion-mode=delete")
                .initializers(context -> {
                    context.getBeanFactory().registerSingleton("dataSource", database);
                    context.getBeanFactory().registerSingleton("taskExecutor", Main.pool(threads, QUEUE));
                })
                .run()
                .getBean(Contestant.class);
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
            events.publishEvent(order);
            Workload.committing(order);
        }
    }

    public static class Listeners {
        private final DataSource database;

        Listeners(DataSource database) {
            this.database = database;
        }

        @ApplicationModuleListener
        public void a(Order order) throws SQLException {
            insert("a", order);
        }

        @ApplicationModuleListener
        public void b(Order order) throws SQLException {
            insert("b", order);
        }

        @ApplicationModuleListener
        public void c(Order order) throws SQLException {
            insert("c", order);
        }

        private void insert(String subscriber, Order order) throws SQLException {
            Runnable committed = Workload.handle(DataSourceUtils.getConnection(database), subscriber, order);
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    committed.run();
                }
            });
        }
    }
}
