package no.hendelse.bench.peers;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import no.hendelse.bench.Contestant;
import no.hendelse.bench.Order;
import no.hendelse.bench.Workload;
import org.axonframework.common.jdbc.ConnectionProvider;
import org.axonframework.common.jdbc.UnitOfWorkAwareConnectionProviderWrapper;
import org.axonframework.common.transaction.NoTransactionManager;
import org.axonframework.eventhandling.EventMessageHandler;
import org.axonframework.eventhandling.GenericEventMessage;
import org.axonframework.eventhandling.PropagatingErrorHandler;
import org.axonframework.eventhandling.SimpleEventHandlerInvoker;
import org.axonframework.eventhandling.TrackingEventProcessor;
import org.axonframework.eventhandling.TrackingEventProcessorConfiguration;
import org.axonframework.eventhandling.tokenstore.jdbc.JdbcTokenStore;
import org.axonframework.eventhandling.tokenstore.jdbc.PostgresTokenTableFactory;
import org.axonframework.eventsourcing.eventstore.EmbeddedEventStore;
import org.axonframework.eventsourcing.eventstore.jdbc.JdbcEventStorageEngine;
import org.axonframework.eventsourcing.eventstore.jdbc.PostgresEventTableFactory;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;
import org.axonframework.messaging.unitofwork.DefaultUnitOfWork;
import org.axonframework.messaging.unitofwork.UnitOfWork;
import org.axonframework.serialization.Serializer;
import org.axonframework.serialization.json.JacksonSerializer;

/**
 * Axon's event store on JDBC, with one tracking processor for each subscriber. A processor keeps order, and commits its
 * position together with the handler's writes.
 */
final class Axon implements Contestant {
    private final ConnectionProvider connections;
    private final EmbeddedEventStore store;

    /** @param gathers whether a handler collects its batch's events, and inserts them with one statement */
    Axon(DataSource database, int batch, boolean gathers) {
        connections = new UnitOfWorkAwareConnectionProviderWrapper(() -> {
            Connection connection = database.getConnection();
            connection.setAutoCommit(!CurrentUnitOfWork.isStarted());
            return connection;
        });
        Serializer json = JacksonSerializer.defaultSerializer();
        JdbcEventStorageEngine events = JdbcEventStorageEngine.builder()
                .connectionProvider(connections)
                .transactionManager(NoTransactionManager.INSTANCE)
                .eventSerializer(json)
                .snapshotSerializer(json)
                .build();
        events.createSchema(PostgresEventTableFactory.INSTANCE);
        JdbcTokenStore tokens = JdbcTokenStore.builder()
                .connectionProvider(connections)
                .serializer(json)
                .build();
        tokens.createSchema(PostgresTokenTableFactory.INSTANCE);
        store = EmbeddedEventStore.builder().storageEngine(events).build();
        for (String subscriber : Workload.SUBSCRIBERS) {
            EventMessageHandler handler = event -> gathers
                    ? gather(subscriber, (Order) event.getPayload())
                    : insert(subscriber, (Order) event.getPayload());
            TrackingEventProcessor.builder()
                    .name(subscriber)
                    .eventHandlerInvoker(SimpleEventHandlerInvoker.builder()
                            .eventHandlers(handler)
                            .listenerInvocationErrorHandler(PropagatingErrorHandler.instance())
                            .build())
                    .messageSource(store)
                    .tokenStore(tokens)
                    .transactionManager(NoTransactionManager.INSTANCE)
                    .trackingEventProcessorConfiguration(
                            TrackingEventProcessorConfiguration.forSingleThreadedProcessing()
                                    .andBatchSize(batch))
                    .build()
                    .start();
        }
    }

    private boolean insert(String subscriber, Order order) throws SQLException {
        Runnable committed = Workload.handle(connections.getConnection(), subscriber, order);
        CurrentUnitOfWork.get().afterCommit(work -> committed.run());
        return true;
    }

    private boolean gather(String subscriber, Order order) {
        UnitOfWork<?> batch = CurrentUnitOfWork.get();
        return batch.<List<Order>>getOrComputeResource("orders", name -> {
                    List<Order> orders = new ArrayList<>();
                    batch.onPrepareCommit(work -> insertAll(subscriber, orders));
                    return orders;
                })
                .add(order);
    }

    private void insertAll(String subscriber, List<Order> orders) {
        try {
            Runnable committed = Workload.handleAll(connections.getConnection(), subscriber, orders);
            CurrentUnitOfWork.get().afterCommit(work -> committed.run());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void produce(Order order) {
        DefaultUnitOfWork.startAndGet(null)
                .executeWithResult(() -> {
                    Workload.place(connections.getConnection(), order);
                    store.publish(GenericEventMessage.asEventMessage(order));
                    Workload.committing(order);
                    return true;
                })
                .optionalExceptionResult()
                .ifPresent(failure -> {
                    throw new IllegalStateException(failure);
                });
    }
}
