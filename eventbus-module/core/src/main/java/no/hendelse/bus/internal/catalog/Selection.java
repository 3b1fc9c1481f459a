package no.hendelse.bus.internal.catalog;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import no.hendelse.bus.Channel;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Job;
import no.hendelse.bus.Maps;

/**
 * A set of {@link TopicShape}s, from which handlers and channels pick the ones that they take.
 *
 * @param complete whether every topic is known, so that matching no topic is a mistake. The test kit learns of topics as they are fired
 */
record Selection(Collection<TopicShape> shapes, boolean complete) {
    /** @param refusal makes the exception for a complaint, which is worded to follow the name of the class or method that asks */
    List<TopicShape> take(Class<?> parameter, List<String> patterns, Function<String, RuntimeException> refusal) {
        for (String pattern : patterns) {
            List<TopicShape> named = shapes.stream()
                    .filter(shape -> TopicPatterns.matches(pattern, shape.name()))
                    .filter(shape -> !shape.topic().isJob() || shape.fits(parameter))
                    .toList();
            if (named.isEmpty() && complete) {
                throw refusal.apply("asks for '" + pattern + "', which matches none of the topics: " + names());
            }
            named.stream().filter(shape -> !shape.fits(parameter)).findFirst().ifPresent(shape -> {
                throw refusal.apply(
                        "asks for " + shape.name() + ", but a " + shape.type().getName() + " is no "
                                + parameter.getName() + ". Widen the parameter or narrow the topics");
            });
        }
        List<TopicShape> taken = shapes.stream()
                .filter(shape -> shape.fits(parameter))
                .filter(shape -> patterns.isEmpty() || TopicPatterns.matchesAny(patterns, shape.name()))
                .toList();
        if (taken.isEmpty() && complete) {
            throw refusal.apply(
                    "takes a " + parameter.getName() + ", but none of these topics comes as one: " + names());
        }
        return taken;
    }

    /**
     * Gives each topic to one of the methods. A method that takes the topic's own type wins over a method that takes an interface.
     *
     * @param what the kind of method, for the message
     */
    Map<TopicShape, Method> assign(List<Method> methods, Function<Method, List<String>> patterns, String what) {
        Map<TopicShape, Method> exact = new LinkedHashMap<>();
        Map<TopicShape, List<Method>> wide = new LinkedHashMap<>();
        for (Method method : methods) {
            Class<?> parameter = BeanMethods.eventTypeOf(method);
            for (TopicShape shape : take(parameter, patterns.apply(method), why -> new Mistake(method, why))) {
                if (parameter != shape.type()) {
                    wide.computeIfAbsent(shape, key -> new ArrayList<>()).add(method);
                } else if (exact.putIfAbsent(shape, method) != null) {
                    throw doubled(requireNonNull(exact.get(shape)), method, what, shape);
                }
            }
        }
        wide.forEach((shape, takers) -> {
            if (exact.putIfAbsent(shape, takers.get(0)) == null && takers.size() > 1) {
                throw doubled(takers.get(0), takers.get(1), what, shape);
            }
        });
        return exact;
    }

    private static Mistake doubled(Method one, Method other, String what, TopicShape shape) {
        return new Mistake(
                one,
                "and " + other.getName() + " are two " + what + " for " + shape.name() + ". Merge them, or narrow one");
    }

    /** Reads and checks a {@link Channel} class, and returns the shapes that the channel's subscribers can get. */
    Selection through(Class<?> channel, Supplier<Object> instance) {
        Map<String, TopicShape> offered = new TreeMap<>();
        List<String> listed = List.of(channel.getAnnotation(Channel.class).topics());
        List<Method> mappers = BeanMethods.of(channel, Maps.class);
        if (listed.isEmpty() && mappers.isEmpty()) {
            throw new Mistake(channel, "has no topics. List some in @Channel, or add a @Maps method");
        }
        if (!listed.isEmpty()) {
            take(DomainEvent.class, listed, why -> new Mistake(channel, why))
                    .forEach(shape -> offered.put(shape.name(), shape));
        }
        mappers.forEach(Selection::checkMapper);
        assign(mappers, mapper -> List.of(), "mappings").forEach((shape, mapper) -> {
            TopicShape.Mapping mapping = event -> requireNonNull(
                    mapper.invoke(instance.get(), event),
                    () -> channel.getName() + "." + mapper.getName() + " returned null");
            offered.put(shape.name(), new TopicShape(shape.topic(), mapper.getReturnType(), mapping));
        });
        return new Selection(offered.values(), complete);
    }

    private static void checkMapper(Method mapper) {
        BeanMethods.makeCallable(mapper);
        if (mapper.getParameterCount() != 1
                || !DomainEvent.class.isAssignableFrom(mapper.getParameterTypes()[0])
                || Job.class.isAssignableFrom(mapper.getParameterTypes()[0])
                || mapper.getReturnType().isPrimitive()) {
            throw new Mistake(mapper, "must take one event that is not a job, and return an object");
        }
    }

    private String names() {
        return shapes.stream().map(TopicShape::name).collect(Collectors.joining(", "));
    }
}
