package no.hendelse.bus.internal.catalog;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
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
import no.hendelse.bus.Maps;
import no.hendelse.bus.Received;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.support.Durations;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Subscriber} class, and says what is wrong with it. */
final class SubscriberReader {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,63}");
    private static final int MAX_CONCURRENCY = 64;
    private static final int MAX_BATCH = 500;
    private static final int MAX_BREAKER = 100;

    private final Class<?> type;
    private final Supplier<Object> instance;

    SubscriberReader(Class<?> type, Supplier<Object> instance) {
        this.type = type;
        this.instance = instance;
    }

    SubscriberModel read(Selection topics, Map<String, Selection> channels) {
        Subscriber declared = type.getAnnotation(Subscriber.class);
        if (declared == null) {
            throw new Mistake(
                    type,
                    BeanMethods.of(type, Maps.class).isEmpty()
                            ? "has a @Handles method but is no subscriber. Annotate it with @Subscriber(\"name\")"
                            : "has a @Maps method but is no channel. Annotate it with @Channel(name = \"name\")");
        }
        namesOf(declared).forEach(this::checkName);
        int concurrency = attribute(
                "concurrency", String.valueOf(declared.concurrency()), text -> concurrency(text, declared.order()));
        if (declared.batch() < 1 || declared.batch() > MAX_BATCH) {
            throw new Mistake(type, "has batch " + declared.batch() + ". Use 1 to " + MAX_BATCH);
        }
        Duration timeout = attribute("timeout", declared.timeout(), SubscriberReader::timeout);
        Optional<RetrySchedule> retries = Optional.of(declared.retries())
                .filter(text -> !text.isBlank())
                .map(text -> attribute("retries", text, RetrySchedule::parse));
        boolean onChannel = !declared.channel().isEmpty();
        Selection offered = onChannel ? channels.get(declared.channel()) : topics;
        if (offered == null) {
            throw new Mistake(
                    type,
                    "listens on the channel '" + declared.channel() + "', which no @Channel declares. The channels are "
                            + channels.keySet());
        }
        return new SubscriberModel(
                declared.value(),
                declared.value(),
                SubscriberModel.Kind.DECLARED,
                declared.order(),
                concurrency,
                declared.batch(),
                retries,
                timeout,
                limits(declared),
                handlers(offered, onChannel));
    }

    /** The subscriber's name, and then its former names. */
    static List<String> namesOf(Subscriber declared) {
        return Stream.concat(Stream.of(declared.value()), Stream.of(declared.formerly()))
                .distinct()
                .toList();
    }

    private void checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new Mistake(
                    type,
                    "has the name '" + name
                            + "'. Use up to 64 lower-case letters, digits and hyphens, starting with a letter");
        }
    }

    static int concurrency(String text, Subscriber.Order order) {
        int concurrency = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
        if (concurrency < 1 || concurrency > MAX_CONCURRENCY) {
            throw new IllegalArgumentException("'" + text + "' is not a number from 1 to " + MAX_CONCURRENCY);
        }
        if (concurrency > 1 && order == Subscriber.Order.PER_TOPIC) {
            throw new IllegalArgumentException("a subscriber that keeps order per topic must have concurrency 1");
        }
        return concurrency;
    }

    static Duration timeout(String text) {
        Duration timeout = Durations.parse(text);
        if (timeout.isZero() || timeout.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("'" + text + "' is not more than zero and at most 1d");
        }
        return timeout;
    }

    private StartLimits limits(Subscriber declared) {
        if (declared.breaker() < 0 || declared.breaker() > MAX_BREAKER) {
            throw new Mistake(
                    type, "has breaker " + declared.breaker() + ". Use 1 to " + MAX_BREAKER + ", or 0 for none");
        }
        StartLimits limits = attribute("rate", declared.rate(), text -> StartLimits.parse(text, declared.breaker()));
        if (!limits.isFree()
                && declared.batch() > 1
                && BeanMethods.of(type, Handles.class).stream().noneMatch(BeanMethods::takesList)) {
            throw new Mistake(
                    type, "asks for batches, and a rate or a breaker starts deliveries singly. Drop one of them");
        }
        return limits;
    }

    private <T> T attribute(String name, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new Mistake(type, "has a bad value for " + name + ": " + e.getMessage());
        }
    }

    private Map<String, Handler> handlers(Selection offered, boolean onChannel) {
        List<Method> methods = BeanMethods.of(type, Handles.class);
        if (methods.isEmpty()) {
            throw new Mistake(type, "has no handler. Annotate a method that takes an event with @Handles");
        }
        methods.forEach(method -> check(method, onChannel));
        Map<Method, Handler.Body> bodies = new HashMap<>();
        Map<String, Handler> handlers = new TreeMap<>();
        Function<Method, List<String>> patterns =
                method -> List.of(method.getAnnotation(Handles.class).topics());
        offered.assign(methods, patterns, "handlers").forEach((shape, method) -> {
            Handles declared = method.getAnnotation(Handles.class);
            Handler.Takes takes = BeanMethods.takesList(method) ? Handler.Takes.LIST : Handler.Takes.ONE;
            Handler.Body body = bodies.computeIfAbsent(method, called -> events -> call(called, events));
            handlers.put(shape.name(), new Handler(shape, takes, declared.external(), declared.ifDiscarded(), body));
        });
        return Collections.unmodifiableMap(handlers);
    }

    private void check(Method method, boolean onChannel) {
        BeanMethods.makeCallable(method);
        Class<?>[] parameters = method.getParameterTypes();
        Class<?> event = BeanMethods.eventTypeOf(method);
        if (BeanMethods.takesList(method) && (event == void.class || parameters.length > 1)) {
            throw new Mistake(
                    method,
                    "takes a list, so its one parameter must be a List<Received<EVENT>>. Each Received has its envelope");
        }
        if (event == void.class || !(onChannel || DomainEvent.class.isAssignableFrom(event))) {
            throw new Mistake(
                    method,
                    "must take an @EventTopic record as its first parameter, or an interface that extends DomainEvent");
        }
        if (!Stream.of(parameters).skip(1).allMatch(extra -> extra == Envelope.class || extra == Delivery.class)) {
            throw new Mistake(method, "may take only an Envelope and a Delivery after the event. Inject the rest");
        }
        boolean external = method.getAnnotation(Handles.class).external();
        if (method.getReturnType() != void.class && !(external && method.getReturnType() == Completion.class)) {
            throw new Mistake(method, "must return void, or a Completion if it is @Handles(external = true)");
        }
        new ContainerRules(type, method, external).check();
    }

    private @Nullable Completion call(Method method, List<? extends Handler.Input> events) throws Exception {
        Handler.Input first = events.get(0);
        Object[] arguments = Stream.of(method.getParameterTypes())
                .map(parameter -> parameter == Envelope.class
                        ? first.envelope()
                        : parameter == Delivery.class ? first.delivery() : first.event())
                .toArray();
        if (BeanMethods.takesList(method)) {
            // An event that cannot be read or mapped fails here, before the handler has done anything with the others.
            events.forEach(Received::event);
            arguments[0] = List.copyOf(events);
        }
        try {
            return (Completion) method.invoke(instance.get(), arguments);
        } catch (InvocationTargetException e) {
            throw ContainerRules.explained(e);
        }
    }
}
