package no.hendelse.bus.internal.catalog;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Picks the shapes that a handler or a mapper takes.
 *
 * @param complete whether every topic is known, so that taking none is a mistake. The test kit learns of topics as they are fired
 */
record Selection(Collection<TopicShape> shapes, boolean complete) {
    /** Throws {@link IllegalArgumentException} with a complaint that follows the name of whoever asked. */
    List<TopicShape> take(Class<?> parameter, List<String> patterns) {
        for (String pattern : patterns) {
            List<TopicShape> named = shapes.stream()
                    .filter(shape ->
                            TopicPatterns.matches(pattern, shape.topic().name()))
                    .filter(shape -> !shape.topic().isJob() || shape.fits(parameter))
                    .toList();
            if (named.isEmpty() && complete) {
                throw new IllegalArgumentException(
                        "asks for '" + pattern + "', which matches none of the topics: " + names());
            }
            named.stream().filter(shape -> !shape.fits(parameter)).findFirst().ifPresent(shape -> {
                throw new IllegalArgumentException("asks for " + shape.topic().name() + ", but a "
                        + shape.type().getName() + " is no " + parameter.getName()
                        + ". Widen the parameter or narrow the topics");
            });
        }
        List<TopicShape> taken = shapes.stream()
                .filter(shape -> shape.fits(parameter))
                .filter(shape -> patterns.isEmpty()
                        || patterns.stream()
                                .anyMatch(pattern -> TopicPatterns.matches(
                                        pattern, shape.topic().name())))
                .toList();
        if (taken.isEmpty() && complete) {
            throw new IllegalArgumentException(
                    "takes a " + parameter.getName() + ", but none of these topics comes as one: " + names());
        }
        return taken;
    }

    /**
     * Gives each topic to one of the methods. One that takes the topic's own type goes before one that takes an interface.
     *
     * @param what the kind of method, for the message
     */
    Map<TopicShape, Method> assign(List<Method> methods, Function<Method, List<String>> patterns, String what) {
        Map<TopicShape, Method> exact = new LinkedHashMap<>();
        Map<TopicShape, List<Method>> wide = new LinkedHashMap<>();
        for (Method method : methods) {
            Class<?> parameter = BeanMethods.eventTypeOf(method);
            try {
                for (TopicShape shape : take(parameter, patterns.apply(method))) {
                    if (parameter != shape.type()) {
                        wide.computeIfAbsent(shape, key -> new ArrayList<>()).add(method);
                    } else if (exact.putIfAbsent(shape, method) != null) {
                        throw doubled(requireNonNull(exact.get(shape)), method, what, shape);
                    }
                }
            } catch (IllegalArgumentException e) {
                throw new Mistake(method, requireNonNull(e.getMessage()));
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
                "and " + other.getName() + " are two " + what + " for "
                        + shape.topic().name() + ". Merge them, or narrow one");
    }

    private String names() {
        return shapes.stream().map(shape -> shape.topic().name()).collect(Collectors.joining(", "));
    }
}
