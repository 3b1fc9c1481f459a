package no.hendelse.bus.internal.catalog;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import no.hendelse.bus.Channel;
import no.hendelse.bus.Completion;
import no.hendelse.bus.ComputedTopics;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.EventContext;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Job;
import no.hendelse.bus.Maps;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Subscriber;
import org.jspecify.annotations.Nullable;

/** The topics, channels and subscribers of this deployment. */
public final class Catalog {
    private final Map<String, Topic> topics = new TreeMap<>();
    private final Map<Class<?>, Topic> topicsByType = new HashMap<>();
    private final Map<String, Selection> channels = new TreeMap<>();
    private final Map<Class<?>, SubscriberModel> subscribers = new LinkedHashMap<>();

    /** By former names too. */
    private final Map<String, Class<?>> subscribersByName = new HashMap<>();

    private final List<String> mistakes = new ArrayList<>();
    private final Function<Class<?>, Object> instances;
    private final Selection everything;
    private @Nullable ContextModel context;

    /**
     * Reads and checks the declarations.
     *
     * @param beanTypes the subscribers, the channels and the context
     * @param instances gives a bean's instance when it is called
     * @param complete true for a deployment, and false for a unit test, which may leave declarations out
     * @throws Mistake with everything that is wrong, one line each
     */
    public Catalog(
            Collection<Class<?>> eventTypes,
            Collection<Class<?>> beanTypes,
            Function<Class<?>, Object> instances,
            boolean complete) {
        this.instances = instances;
        Stream<Class<?>> taken = beanTypes.stream()
                .flatMap(type ->
                        Stream.of(Handles.class, Maps.class).flatMap(mark -> BeanMethods.of(type, mark).stream()))
                .map(BeanMethods::eventTypeOf)
                .filter(Catalog::looksLikeEvent);
        check(Stream.concat(eventTypes.stream(), taken), this::addTopic);
        everything = new Selection(
                topics.values().stream().map(TopicShape::unchanged).toList(), complete);
        check(beanTypes.stream().filter(type -> type.isAnnotationPresent(Channel.class)), this::addChannel);
        check(beanTypes.stream().filter(Catalog::looksLikeSubscriber), this::addSubscriber);
        check(beanTypes.stream().filter(EventContext.class::isAssignableFrom), this::addContext);
        if (mistakes.isEmpty()) {
            check(topics.values().stream().filter(Topic::isJob).map(Topic::type), this::checkJob);
        }
        if (!mistakes.isEmpty()) {
            throw new Mistake("The event bus cannot start:\n - " + String.join("\n - ", mistakes));
        }
    }

    static boolean looksLikeEvent(Class<?> type) {
        return type.isAnnotationPresent(EventTopic.class)
                || (DomainEvent.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers()));
    }

    private static boolean looksLikeSubscriber(Class<?> type) {
        return !(type.isAnnotationPresent(Channel.class) || EventContext.class.isAssignableFrom(type))
                || !BeanMethods.of(type, Handles.class).isEmpty();
    }

    private void check(Stream<Class<?>> types, Consumer<Class<?>> reader) {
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

    private void addChannel(Class<?> type) {
        String name = type.getAnnotation(Channel.class).name();
        if (name.isBlank() || channels.put(name, everything.through(type, () -> instances.apply(type))) != null) {
            throw new Mistake(type, "needs a channel name of its own, and '" + name + "' is empty or taken");
        }
    }

    private void addSubscriber(Class<?> type) {
        SubscriberModel subscriber = new SubscriberReader(type, () -> instances.apply(type)).read(everything, channels);
        for (String name : SubscriberReader.namesOf(type.getAnnotation(Subscriber.class))) {
            Class<?> other = subscribersByName.putIfAbsent(name, type);
            if (other != null) {
                throw new Mistake(
                        type,
                        "and " + other.getName() + " both have the name '" + name
                                + "', now or formerly. Give each subscriber a name of its own");
            }
        }
        subscribers.put(type, everything.complete() ? Overrides.apply(subscriber) : subscriber);
    }

    private void addContext(Class<?> type) {
        if (context != null) {
            throw new Mistake(type, "is a second EventContext. Put all that should travel in one record");
        }
        context = new ContextModel(type, () -> instances.apply(type));
    }

    private void checkJob(Class<?> type) {
        String topic = requireNonNull(topicsByType.get(type)).name();
        long handlers = subscribers.values().stream()
                .filter(subscriber -> subscriber.handlers().containsKey(topic))
                .count();
        if (handlers > 1 || (handlers == 0 && everything.complete() && !Carrier.class.isAssignableFrom(type))) {
            throw new Mistake(
                    type,
                    "is a job with " + handlers + " handlers. Give it exactly one, or make it a plain DomainEvent");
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

    /** The shapes that a channel offers. Throws {@link IllegalArgumentException} if no channel has the name, in any letter case. */
    public Collection<TopicShape> channel(String name) {
        return channels.entrySet().stream()
                .filter(channel -> channel.getKey().equalsIgnoreCase(name))
                .map(channel -> channel.getValue().shapes())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "no @Channel has that name. The channels are " + channels.keySet()));
    }

    public Optional<ContextModel> context() {
        return Optional.ofNullable(context);
    }

    /** Restores the event's context through the host's {@link EventContext}. Closing the result ends that context. */
    public AutoCloseable restoreContext(Contents event) {
        return context == null || event.context() == null ? () -> {} : context.restore(event.context());
    }

    /** Empty if this build lacks the topic or the version, or the payload does not fit. */
    public Optional<DomainEvent> readIfPossible(Envelope event, String payload) {
        try {
            return topic(event.topic()).map(topic -> topic.read(payload, event.version()));
        } catch (RuntimeException unreadable) {
            return Optional.empty();
        }
    }

    public Masking masking(Envelope event, Contents stored) {
        return masking(topic(event.topic()).flatMap(topic -> topic.shape(event.version())), stored);
    }

    /** Masks a payload that the given record describes. With no record, all the payload's values are hidden. */
    public Masking masking(Optional<Class<?>> record, Contents written) {
        return new Masking(written, record, context().map(ContextModel::shape));
    }

    /** Masks an event in its topic's current version. */
    public Masking masking(Topic topic, Contents written) {
        return masking(Optional.of(topic.type()), written);
    }

    public Optional<Rebuildable> rebuildable(String subscriber) {
        return subscribers.entrySet().stream()
                .filter(declared -> declared.getValue().name().equals(subscriber)
                        && Rebuildable.class.isAssignableFrom(declared.getKey()))
                .findFirst()
                .map(declared -> (Rebuildable) instances.apply(declared.getKey()));
    }

    /** The names that a subscriber has had before. */
    public List<String> formerNames(String subscriber) {
        return declaration(subscriber).map(SubscriberReader::namesOf).stream()
                .flatMap(List::stream)
                .skip(1)
                .toList();
    }

    public boolean beginsWithHistory(String subscriber) {
        return declaration(subscriber).filter(Subscriber::withHistory).isPresent();
    }

    private Optional<Subscriber> declaration(String subscriber) {
        return subscribers.keySet().stream()
                .map(type -> type.getAnnotation(Subscriber.class))
                .filter(declared -> declared.value().equals(subscriber))
                .findFirst();
    }

    List<String> subscriberNames() {
        return subscribers.values().stream().map(SubscriberModel::name).sorted().toList();
    }

    /** The declared subscribers, by name. Each one that is a {@link ComputedTopics} is asked for its topics now. */
    public List<SubscriberModel> subscribers() {
        return subscribers.entrySet().stream()
                .map(declared -> ComputedTopics.class.isAssignableFrom(declared.getKey())
                        ? computed(declared.getKey(), declared.getValue())
                        : declared.getValue())
                .sorted(Comparator.comparing(SubscriberModel::name))
                .toList();
    }

    private SubscriberModel computed(Class<?> type, SubscriberModel subscriber) {
        Collection<String> patterns = ((ComputedTopics) instances.apply(type)).topics();
        Map<String, Handler> handlers = new TreeMap<>(subscriber.handlers());
        for (String pattern : patterns) {
            if (everything.complete()
                    && handlers.keySet().stream().noneMatch(topic -> TopicPatterns.matches(pattern, topic))) {
                throw new Mistake(
                        type,
                        "computed the topic '" + pattern + "', but its handlers take only "
                                + String.join(", ", handlers.keySet()));
            }
        }
        // Jobs stay, since they have no other handler.
        handlers.values()
                .removeIf(handler -> !handler.topic().isJob()
                        && !TopicPatterns.matchesAny(patterns, handler.topic().name()));
        return subscriber.withHandlers(Collections.unmodifiableMap(handlers));
    }

    /** A subscriber for {@link EventBus#subscribe}. */
    public <T extends DomainEvent> SubscriberModel temporary(
            Class<T> type, List<String> patterns, BiConsumer<T, Envelope> handler) {
        if (Job.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException(type.getName() + " is a job, which goes to its one handler alone");
        }
        Function<Handler.Input, @Nullable Completion> body = received -> {
            handler.accept(type.cast(received.event()), received.envelope());
            return null;
        };
        Map<String, Handler> handlers = new HashMap<>();
        everything
                .take(type, patterns, why -> new IllegalArgumentException("The subscription " + why))
                .forEach(shape -> handlers.put(shape.name(), Handler.ofOne(shape.topic(), false, body)));
        return SubscriberModel.temporary(handlers);
    }
}
