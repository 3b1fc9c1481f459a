package no.hendelse.bench.peers;

import com.gruelbox.transactionoutbox.Dialect;
import com.gruelbox.transactionoutbox.Instantiator;
import com.gruelbox.transactionoutbox.Persistor;
import com.gruelbox.transactionoutbox.Submitter;
import com.gruelbox.transactionoutbox.ThreadLocalContextTransactionManager;
import com.gruelbox.transactionoutbox.TransactionManager;
import com.gruelbox.transactionoutbox.TransactionOutbox;
import java.sql.SQLException;
import java.util.concurrent.Executors;
import javax.sql.DataSource;
import no.hendelse.bench.Contestant;
import no.hendelse.bench.Order;
import no.hendelse.bench.Workload;

/** gruelbox transaction-outbox, with a scheduled call for each subscriber. It keeps no order. */
public final class Gruelbox implements Contestant {
    private final ThreadLocalContextTransactionManager transactions;
    private final TransactionOutbox outbox;

    public interface Handler {
        void handle(String subscriber, int id, String key, String filler);
    }

    Gruelbox(DataSource database, int threads) {
        transactions = TransactionManager.fromDataSource(database);
        outbox = TransactionOutbox.builder()
                .transactionManager(transactions)
                .persistor(Persistor.forDialect(Dialect.POSTGRESQL_9))
                .instantiator(Instantiator.using(type -> new Inserting(transactions)))
                // With room for a whole run, so that nothing has to wait for a flush.
                .submitter(Submitter.withExecutor(Executors.newFixedThreadPool(threads)))
                .serializeMdc(false)
                .build();
    }

    public record Inserting(ThreadLocalContextTransactionManager transactions) implements Handler {
        @Override
        public void handle(String subscriber, int id, String key, String filler) {
            try {
                transactions.requireTransaction(transaction -> transaction.addPostCommitHook(
                        Workload.handle(transaction.connection(), subscriber, new Order(id, key, filler))));
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @Override
    public void produce(Order order) throws SQLException {
        transactions.inTransactionThrows(transaction -> {
            Workload.place(transaction.connection(), order);
            Workload.SUBSCRIBERS.forEach(subscriber ->
                    outbox.schedule(Handler.class).handle(subscriber, order.id(), order.key(), order.filler()));
            Workload.committing(order);
        });
    }
}
