package no.hendelse.bus.internal.catalog;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import no.hendelse.bus.Channel;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Job;
import no.hendelse.bus.Maps;

/** Reads a {@link Channel} class, and says what is wrong with it. */
final class ChannelReader {
    private ChannelReader() {}

    /** Returns what the channel's subscribers can get. */
    static Selection read(Class<?> type, Supplier<Object> instance, Selection topics) {
        Map<String, TopicShape> shapes = new TreeMap<>();
        List<String> listed = List.of(type.getAnnotation(Channel.class).topics());
        List<Method> mappers = BeanMethods.of(type, Maps.class);
        if (listed.isEmpty() && mappers.isEmpty()) {
            throw new Mistake(type, "has no topics. List some in @Channel, or add a @Maps method");
        }
        if (!listed.isEmpty()) {
            try {
                topics.take(DomainEvent.class, listed)
                        .forEach(shape -> shapes.put(shape.topic().name(), shape));
            } catch (IllegalArgumentException e) {
                throw new Mistake(type, requireNonNull(e.getMessage()));
            }
        }
        mappers.forEach(ChannelReader::check);
        topics.assign(mappers, mapper -> List.of(), "mappings")
                .forEach((shape, mapper) -> shapes.put(
                        shape.topic().name(),
                        new TopicShape(
                                shape.topic(),
                                mapper.getReturnType(),
                                event -> requireNonNull(
                                        mapper.invoke(instance.get(), event),
                                        () -> type.getName() + "." + mapper.getName() + " returned null"))));
        return new Selection(shapes.values(), topics.complete());
    }

    private static void check(Method mapper) {
        BeanMethods.makeCallable(mapper);
        if (mapper.getParameterCount() != 1
                || !DomainEvent.class.isAssignableFrom(mapper.getParameterTypes()[0])
                || Job.class.isAssignableFrom(mapper.getParameterTypes()[0])
                || mapper.getReturnType().isPrimitive()) {
            throw new Mistake(mapper, "must take one event that is not a job, and return an object");
        }
    }
}
