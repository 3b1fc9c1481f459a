package no.hendelse.bus.internal.broker;

import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.support.Setting;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQQueueExistsException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQJMSContext;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.jspecify.annotations.Nullable;

/** Artemis over JMS: a topic per event topic, and per subscriber a shared durable subscription to all of them. */
public final class ArtemisBroker implements Broker {
    private static final Setting URL = Setting.named("broker.url");

    /** How long the broker keeps a silent node's messages from the others. Artemis's own default is a minute. */
    private static final Duration TTL = Duration.ofSeconds(15);

    private final String prefix;
    private final ActiveMQConnectionFactory prefetching = connectionFactory();
    private final ActiveMQConnectionFactory oneByOne = connectionFactory();
    private final Set<String> declared = ConcurrentHashMap.newKeySet();
    private volatile @Nullable JMSContext sender;

    /** Does not connect yet, so a node starts while the broker is away. */
    public ArtemisBroker(Environment environment, String installationId) {
        prefix = "hendelse." + environment.id() + "." + installationId;
        oneByOne.setConsumerWindowSize(0);
    }

    /** The client's shared threads would otherwise outlive the application and pin its class loader. */
    public static void releaseThreads() {
        ActiveMQClient.clearThreadPools();
    }

    private static ActiveMQConnectionFactory connectionFactory() {
        String url = URL.require();
        ActiveMQConnectionFactory factory;
        try {
            factory = new ActiveMQConnectionFactory(url);
        } catch (RuntimeException e) {
            // Without the cause, which quotes the URL and any password in it.
            throw URL.invalid("is not an Artemis URL such as tcp://localhost:61616");
        }
        Setting.named("broker.user").find().ifPresent(factory::setUser);
        Setting.named("broker.password").find().ifPresent(factory::setPassword);
        factory.setCacheDestinations(true);
        if (!url.contains("connectionTTL=") && !url.contains("clientFailureCheckPeriod=")) {
            factory.setConnectionTTL(TTL.toMillis());
            factory.setClientFailureCheckPeriod(TTL.toMillis() / 3);
        }
        return factory;
    }

    @Override
    public void send(List<Message> messages) {
        try {
            JMSContext context = sender;
            if (context == null) {
                declared.clear();
                context = prefetching.createContext(JMSContext.SESSION_TRANSACTED);
                sender = context;
            }
            for (Message message : messages) {
                send(context, message);
            }
            context.commit();
        } catch (RuntimeException e) {
            closeSender();
            throw e;
        }
    }

    private void send(JMSContext context, Message message) {
        boolean dead = message.kind() == Message.Kind.DEAD;
        for (String name : message.recipients()) {
            String recipient = SubscriberModel.isEndpoint(name) ? SubscriberModel.ENDPOINTS : name;
            // A message that no subscription takes is gone, and the send does not say so.
            if (!dead && !SubscriberModel.isTemporary(recipient) && declared.add(recipient)) {
                declare(context, recipient);
            }
        }
        context.createProducer()
                .setDeliveryMode(DeliveryMode.PERSISTENT)
                .setDisableMessageID(true)
                .setDeliveryDelay(message.delay().toMillis())
                .send(
                        dead ? context.createQueue(dlq()) : context.createTopic(prefix + ".topic." + message.topic()),
                        JmsMessages.write(context, message));
    }

    @Override
    public Inbox subscribe(String subscriber, boolean prefetch, int batch) {
        return new JmsInbox(prefetch ? prefetching : oneByOne, batch, context -> {
            if (SubscriberModel.isTemporary(subscriber)) {
                return context.createConsumer(context.createTopic(allTopics()), JmsMessages.selector(subscriber));
            }
            declare(context, subscriber);
            return context.createSharedDurableConsumer(
                    context.createTopic(allTopics()), subscription(subscriber), JmsMessages.selector(subscriber));
        });
    }

    @Override
    public void unsubscribe(String subscriber) {
        declared.remove(subscriber);
        try (JMSContext context = prefetching.createContext()) {
            context.unsubscribe(subscription(subscriber));
        } catch (InvalidDestinationRuntimeException e) {
            // It was never made, or went with the broker's journal.
        }
    }

    @Override
    public Inbox deadLetters() {
        return new JmsInbox(prefetching, 1, context -> context.createConsumer(context.createQueue(dlq())));
    }

    /** Through the core API, because JMS can create a subscription only by consuming from it. */
    private void declare(JMSContext context, String subscriber) {
        ClientSession session = ((ActiveMQSession) ((ActiveMQJMSContext) context).getSession()).getCoreSession();
        try {
            if (!session.queueQuery(SimpleString.of(subscription(subscriber))).isExists()) {
                session.createQueue(QueueConfiguration.of(subscription(subscriber))
                        .setAddress(allTopics())
                        .setRoutingType(RoutingType.MULTICAST)
                        .setFilterString(JmsMessages.selector(subscriber))
                        .setDurable(true)
                        .setAutoCreateAddress(true)
                        // A new worker gets its share of the groups, once the messages in flight are acknowledged.
                        .setGroupRebalance(true)
                        .setGroupRebalancePauseDispatch(true));
            }
        } catch (ActiveMQQueueExistsException e) {
            // Another worker was first.
        } catch (ActiveMQException e) {
            throw new JMSRuntimeException("Cannot create the subscription of " + subscriber, null, e);
        }
    }

    private String allTopics() {
        return prefix + ".topic.#";
    }

    private String dlq() {
        return prefix + ".dlq";
    }

    /** With no dots, which JMS would escape in the queue's name. */
    private String subscription(String subscriber) {
        return prefix.replace('.', '-') + "-" + subscriber.replace('.', '_');
    }

    private void closeSender() {
        JMSContext context = sender;
        sender = null;
        if (context != null) {
            context.close();
        }
    }

    @Override
    public void close() {
        closeSender();
        prefetching.close();
        oneByOne.close();
    }
}
