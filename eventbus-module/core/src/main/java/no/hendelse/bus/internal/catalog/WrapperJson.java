package no.hendelse.bus.internal.catalog;

import no.hendelse.bus.internal.errors.ErrorText;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.ValueSerializerModifier;

/**
 * Writes a {@link Wrapper#bare} wrapper as its value. A new getter or a compiler option can change which form a class is written in,
 * so a wrapper is read from both the value and the object.
 */
final class WrapperJson {
    private WrapperJson() {}

    static JacksonModule module() {
        return new SimpleModule()
                .setSerializerModifier(new ValueSerializerModifier() {
                    private static final long serialVersionUID = 1L;

                    @Override
                    public ValueSerializer<?> modifySerializer(
                            SerializationConfig config, BeanDescription.Supplier type, ValueSerializer<?> usual) {
                        return Wrapper.bare(type.getBeanClass())
                                .<ValueSerializer<?>>map(wrapper -> new Writer(wrapper, usual))
                                .orElse(usual);
                    }
                })
                .setDeserializerModifier(new ValueDeserializerModifier() {
                    private static final long serialVersionUID = 1L;

                    @Override
                    public ValueDeserializer<?> modifyDeserializer(
                            DeserializationConfig config, BeanDescription.Supplier type, ValueDeserializer<?> usual) {
                        return Wrapper.of(type.getBeanClass())
                                .filter(Wrapper::isPlain)
                                .<ValueDeserializer<?>>map(wrapper -> new Reader(wrapper, usual))
                                .orElse(usual);
                    }
                });
    }

    private static final class Writer extends ValueSerializer<Object> {
        private final Wrapper wrapper;
        private final ValueSerializer<?> usual;

        Writer(Wrapper wrapper, ValueSerializer<?> usual) {
            this.wrapper = wrapper;
            this.usual = usual;
        }

        @Override
        public void resolve(SerializationContext context) {
            usual.resolve(context);
        }

        /** A component's own deserializer expects what Jackson writes unaided. */
        @Override
        public ValueSerializer<?> createContextual(SerializationContext context, @Nullable BeanProperty component) {
            return component == null || component.getAnnotation(JsonDeserialize.class) == null
                    ? this
                    : usual.createContextual(context, component);
        }

        @Override
        public void serialize(Object instance, JsonGenerator json, SerializationContext context) {
            context.writeValue(json, wrapper.valueIn(instance));
        }
    }

    private static final class Reader extends DelegatingDeserializer {
        private final Wrapper wrapper;

        Reader(Wrapper wrapper, ValueDeserializer<?> usual) {
            super(usual);
            this.wrapper = wrapper;
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> usual) {
            return new Reader(wrapper, usual);
        }

        @Override
        public Object deserialize(JsonParser json, DeserializationContext context) {
            boolean isObject = json.hasToken(JsonToken.START_OBJECT);
            if (isObject && Wrapper.bare(wrapper.owner()).isEmpty()) {
                return super.deserialize(json, context);
            }
            Object value = isObject
                    ? context.readTreeAsValue(MarkedIds.unwrapped(context.readTree(json)), wrapper.type())
                    : context.readValue(json, wrapper.type());
            try {
                return wrapper.around(value);
            } catch (ReflectiveOperationException e) {
                throw context.instantiationException(wrapper.owner(), ErrorText.root(e));
            }
        }
    }
}
