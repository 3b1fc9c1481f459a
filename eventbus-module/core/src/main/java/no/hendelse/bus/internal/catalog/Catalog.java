package no.hendelse.bus.internal.catalog;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;

/** The topics and subscribers of this deployment. */
public final class Catalog {
    private final Map<String, Topic> topics = new TreeMap<>();
    private final Map<Class<?>, Topic> topicsByType = new ConcurrentHashMap<>();
    private final List<SubscriberModel> subscribers = new ArrayList<>();
    private final List<String> mistakes = new ArrayList<>();

    /**
     * Reads and checks the declarations.
     *
     * @param instances gives a subscriber's instance when one of its handlers is called
     * @throws Mistake with everything that is wrong, one line each
     */
    public Catalog(
            Collection<Class<?>> eventTypes,
            Collection<Class<?>> subscriberTypes,
            Function<Class<?>, Object> instances) {
        Stream<Class<?>> handled = subscriberTypes.stream()
                .flatMap(type -> SubscriberReader.handlerMethods(type).stream())
                .flatMap(method -> Stream.of(method.getParameterTypes()).limit(1))
                .filter(Catalog::looksLikeEvent);
        forEach(Stream.concat(eventTypes.stream(), handled), this::addTopic);
        Map<String, Class<?>> names = new HashMap<>();
        forEach(subscriberTypes.stream(), type -> {
            SubscriberModel subscriber = new SubscriberReader(type, () -> instances.apply(type), topicsByType).read();
            Class<?> other = names.putIfAbsent(subscriber.name(), type);
            if (other != null) {
                throw new Mistake(
                        type, "and " + other.getName() + " are both named '" + subscriber.name() + "'. Rename one");
            }
            subscribers.add(subscriber);
        });
        if (!mistakes.isEmpty()) {
            throw new Mistake("The event bus cannot start:\n - " + String.join("\n - ", mistakes));
        }
    }

    static boolean looksLikeEvent(Class<?> type) {
        return type.isAnnotationPresent(EventTopic.class)
                || (DomainEvent.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers()));
    }

    private void forEach(Stream<Class<?>> types, Consumer<Class<?>> reader) {
        types.distinct().sorted(Comparator.comparing(Class::getName)).forEach(type -> {
            try {
                reader.accept(type);
            } catch (Mistake mistake) {
                mistakes.add(requireNonNull(mistake.getMessage()));
            }
        });
    }

    private void addTopic(Class<?> type) {
        Topic topic = new Topic(type);
        Topic other = topics.putIfAbsent(topic.name(), topic);
        topicsByType.put(type, topic);
        if (other != null) {
            throw new Mistake(
                    type, "and " + other.type().getName() + " both declare the topic " + topic.name() + ". Rename one");
        }
    }

    public Collection<Topic> topics() {
        return Collections.unmodifiableCollection(topics.values());
    }

    public Optional<Topic> topic(String name) {
        return Optional.ofNullable(topics.get(name));
    }

    public Topic topicOf(DomainEvent event) {
        Topic topic = topicsByType.get(event.getClass());
        if (topic == null) {
            throw new Mistake(
                    event.getClass(),
                    "was fired but is not a known topic."
                            + " Annotate it with @EventTopic, in an archive that CDI scans");
        }
        return topic;
    }

    public List<SubscriberModel> subscribers() {
        return Collections.unmodifiableList(subscribers);
    }
}
