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
 * Picks the offers that a handler or a mapper takes.
 *
 * @param complete whether every topic is known, so that taking none is a mistake. The test kit learns of topics as they are fired
 */
record Selection(Collection<Offer> offers, boolean complete) {
    /** Throws {@link IllegalArgumentException} with a complaint that follows the name of whoever asked. */
    List<Offer> take(Class<?> parameter, List<String> patterns) {
        for (String pattern : patterns) {
            List<Offer> named = offers.stream()
                    .filter(offer ->
                            TopicPatterns.matches(pattern, offer.topic().name()))
                    .filter(offer -> !offer.topic().isJob() || offer.fits(parameter))
                    .toList();
            if (named.isEmpty() && complete) {
                throw new IllegalArgumentException(
                        "asks for '" + pattern + "', which matches none of the topics: " + names());
            }
            named.stream().filter(offer -> !offer.fits(parameter)).findFirst().ifPresent(offer -> {
                throw new IllegalArgumentException("asks for " + offer.topic().name() + ", but a "
                        + offer.shape().getName() + " is no " + parameter.getName()
                        + ". Widen the parameter or narrow the topics");
            });
        }
        List<Offer> taken = offers.stream()
                .filter(offer -> offer.fits(parameter))
                .filter(offer -> patterns.isEmpty()
                        || patterns.stream()
                                .anyMatch(pattern -> TopicPatterns.matches(
                                        pattern, offer.topic().name())))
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
    Map<Offer, Method> assign(List<Method> methods, Function<Method, List<String>> patterns, String what) {
        Map<Offer, Method> exact = new LinkedHashMap<>();
        Map<Offer, List<Method>> wide = new LinkedHashMap<>();
        for (Method method : methods) {
            Class<?> parameter = method.getParameterTypes()[0];
            try {
                for (Offer offer : take(parameter, patterns.apply(method))) {
                    if (parameter != offer.shape()) {
                        wide.computeIfAbsent(offer, key -> new ArrayList<>()).add(method);
                    } else if (exact.putIfAbsent(offer, method) != null) {
                        throw doubled(requireNonNull(exact.get(offer)), method, what, offer);
                    }
                }
            } catch (IllegalArgumentException e) {
                throw new Mistake(method, requireNonNull(e.getMessage()));
            }
        }
        wide.forEach((offer, takers) -> {
            if (exact.putIfAbsent(offer, takers.get(0)) == null && takers.size() > 1) {
                throw doubled(takers.get(0), takers.get(1), what, offer);
            }
        });
        return exact;
    }

    private static Mistake doubled(Method one, Method other, String what, Offer offer) {
        return new Mistake(
                one,
                "and " + other.getName() + " are two " + what + " for "
                        + offer.topic().name() + ". Merge them, or narrow one");
    }

    private String names() {
        return offers.stream().map(offer -> offer.topic().name()).collect(Collectors.joining(", "));
    }
}
