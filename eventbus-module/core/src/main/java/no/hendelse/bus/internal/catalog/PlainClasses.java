package no.hendelse.bus.internal.catalog;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.introspect.ClassIntrospector;

/** What Jackson makes of a host's class that is not a record. */
final class PlainClasses {
    private PlainClasses() {}

    /** The fields that hold an instance's state, inherited ones included. */
    static List<Field> fieldsOf(Class<?> type) {
        return lineOf(type)
                .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                .filter(field ->
                        (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0 && !field.isSynthetic())
                .toList();
    }

    /** Whether no instance can come back from JSON with any of its state. A class with Jackson's annotations gets the benefit of the doubt. */
    static boolean losesItsState(Class<?> type) {
        if (fieldsOf(type).isEmpty() || hasJacksonAnnotations(type)) {
            return false;
        }
        JavaType described = Json.MAPPER.constructType(type);
        ClassIntrospector writer = Json.MAPPER
                .serializationConfig()
                .classIntrospectorInstance()
                .forOperation(Json.MAPPER.serializationConfig());
        ClassIntrospector reader = Json.MAPPER
                .deserializationConfig()
                .classIntrospectorInstance()
                .forOperation(Json.MAPPER.deserializationConfig());
        AnnotatedClass annotations = reader.introspectClassAnnotations(described);
        List<String> written = writer.introspectForSerialization(described, annotations).findProperties().stream()
                .filter(BeanPropertyDefinition::couldSerialize)
                .map(BeanPropertyDefinition::getName)
                .toList();
        BeanDescription read = reader.introspectForDeserialization(described, annotations);
        boolean canBeMade = read.findDefaultConstructor() != null
                || read.getPotentialCreators().hasPropertiesBased();
        return !canBeMade
                || read.findProperties().stream()
                        .noneMatch(property -> property.couldDeserialize() && written.contains(property.getName()));
    }

    static boolean hasJacksonAnnotations(Class<?> type) {
        return lineOf(type)
                .flatMap(owner -> Stream.concat(Stream.of(owner), Stream.of(owner.getInterfaces())))
                .flatMap(owner -> Stream.<AnnotatedElement[]>of(
                        new AnnotatedElement[] {owner},
                        owner.getDeclaredFields(),
                        owner.getDeclaredMethods(),
                        owner.getDeclaredConstructors()))
                .flatMap(Stream::of)
                .flatMap(element -> Stream.concat(Stream.of(element), parametersOf(element)))
                .flatMap(element -> Stream.of(element.getAnnotations()))
                .anyMatch(annotation -> annotation.annotationType().isAnnotationPresent(JacksonAnnotation.class)
                        || annotation.annotationType().isAnnotationPresent(JacksonAnnotationsInside.class));
    }

    private static Stream<AnnotatedElement> parametersOf(AnnotatedElement element) {
        return element instanceof Executable callable ? Stream.of(callable.getParameters()) : Stream.empty();
    }

    private static Stream<Class<?>> lineOf(Class<?> type) {
        return Stream.iterate(type, Objects::nonNull, Class::getSuperclass);
    }
}
