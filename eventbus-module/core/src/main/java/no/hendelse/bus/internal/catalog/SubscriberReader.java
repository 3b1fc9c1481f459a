package no.hendelse.bus.internal.catalog;

import jakarta.transaction.Transactional;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.support.Durations;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Subscriber} class, and says what is wrong with it. */
final class SubscriberReader {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,63}");
    private static final int MAX_CONCURRENCY = 64;

    private final Class<?> type;
    private final Supplier<Object> instance;
    private final Map<Class<?>, Topic> topics;

    SubscriberReader(Class<?> type, Supplier<Object> instance, Map<Class<?>, Topic> topics) {
        this.type = type;
        this.instance = instance;
        this.topics = topics;
    }

    /** The handlers that the class declares or inherits. An override stands for the method it overrides. */
    static List<Method> handlerMethods(Class<?> type) {
        Map<String, Method> methods = new TreeMap<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.isAnnotationPresent(Handles.class) && !method.isBridge()) {
                    methods.putIfAbsent(method.getName() + Arrays.toString(method.getParameterTypes()), method);
                }
            }
        }
        return List.copyOf(methods.values());
    }

    SubscriberModel read() {
        Subscriber declared = type.getAnnotation(Subscriber.class);
        if (declared == null) {
            throw new Mistake(
                    type, "has a @Handles method but is no subscriber. Annotate it with @Subscriber(\"name\")");
        }
        if (!NAME.matcher(declared.value()).matches()) {
            throw new Mistake(
                    type,
                    "has the name '" + declared.value()
                            + "'. Use up to 64 lower-case letters, digits and hyphens, starting with a letter");
        }
        if (declared.concurrency() < 1 || declared.concurrency() > MAX_CONCURRENCY) {
            throw new Mistake(type, "has concurrency " + declared.concurrency() + ". Use 1 to " + MAX_CONCURRENCY);
        }
        if (declared.concurrency() > 1 && declared.order() == Subscriber.Order.PER_TOPIC) {
            throw new Mistake(type, "asks for both concurrency and order per topic. Drop one of them");
        }
        Duration timeout = attribute("timeout", declared.timeout(), Durations::parse);
        if (timeout.isZero() || timeout.compareTo(Duration.ofDays(1)) > 0) {
            throw new Mistake(type, "has the timeout " + declared.timeout() + ". Use more than zero and at most 1d");
        }
        Optional<RetrySchedule> retries = Optional.of(declared.retries())
                .filter(text -> !text.isBlank())
                .map(text -> attribute("retries", text, RetrySchedule::parse));
        return new SubscriberModel(
                declared.value(), declared.order(), declared.concurrency(), retries, timeout, handlers());
    }

    private <T> T attribute(String name, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new Mistake(type, "has a bad value for " + name + ": " + e.getMessage());
        }
    }

    private Map<String, Handler> handlers() {
        Map<String, Handler> handlers = new TreeMap<>();
        for (Method method : handlerMethods(type)) {
            Handler handler = handler(method);
            if (handlers.put(handler.topic().name(), handler) != null) {
                throw new Mistake(
                        type,
                        "has two handlers for " + handler.topic().name()
                                + ". Merge them, or move one to a subscriber of its own");
            }
        }
        if (handlers.isEmpty()) {
            throw new Mistake(type, "has no handler. Annotate a method that takes an event with @Handles");
        }
        return Collections.unmodifiableMap(handlers);
    }

    private Handler handler(Method method) {
        if ((method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) != 0) {
            throw new Mistake(method, "cannot be called through CDI. Remove private, static and final");
        }
        Class<?>[] parameters = method.getParameterTypes();
        Topic topic = parameters.length == 0 ? null : topics.get(parameters[0]);
        if (topic == null) {
            throw new Mistake(method, "must take an @EventTopic record as its first parameter");
        }
        if (!Stream.of(parameters).skip(1).allMatch(extra -> extra == Envelope.class || extra == Delivery.class)) {
            throw new Mistake(method, "may take only an Envelope and a Delivery after the event. Inject the rest");
        }
        boolean external = method.getAnnotation(Handles.class).external();
        if (method.getReturnType() != void.class && !(external && method.getReturnType() == Completion.class)) {
            throw new Mistake(method, "must return void, or a Completion if it is @Handles(external = true)");
        }
        checkTransactional(method, external);
        method.setAccessible(true);
        return new Handler(topic, external, (event, envelope, delivery) -> call(method, event, envelope, delivery));
    }

    /** A handler that steps out of the bus's transaction would commit apart from its delivery, and so more than once. */
    private void checkTransactional(Method method, boolean external) {
        Transactional declared = method.isAnnotationPresent(Transactional.class)
                ? method.getAnnotation(Transactional.class)
                : type.getAnnotation(Transactional.class);
        if (declared == null) {
            return;
        }
        boolean joins = switch (declared.value()) {
            case REQUIRED, MANDATORY -> true;
            case SUPPORTS -> !external;
            case REQUIRES_NEW -> external;
            case NOT_SUPPORTED, NEVER -> false;
        };
        if (joins == external) {
            throw new Mistake(
                    method,
                    "is @Transactional(" + declared.value() + "), but the bus "
                            + (external
                                    ? "calls an external handler with no transaction"
                                    : "calls it in the delivery's transaction")
                            + ". Remove @Transactional");
        }
    }

    private @Nullable Completion call(Method method, DomainEvent event, Envelope envelope, Delivery delivery)
            throws Exception {
        Object[] arguments = Stream.of(method.getParameterTypes())
                .map(parameter ->
                        parameter == Envelope.class ? envelope : parameter == Delivery.class ? delivery : event)
                .toArray();
        return (Completion) method.invoke(instance.get(), arguments);
    }
}
