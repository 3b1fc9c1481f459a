package no.hendelse.bus.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Personal;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;

/** A value arrives equal, or its type is refused. */
@SuppressWarnings("ArrayRecordComponent") // Hosts have them.
class ValuesTest {
    enum Colour {
        RED,
        GREEN {
            @Override
            public String toString() {
                return "green";
            }
        }
    }

    sealed interface Method permits Card, Cash, Transfer {}

    record Card(String type, int digits) implements Method {}

    record Cash() implements Method {}

    sealed interface Transfer extends Method permits Split {}

    @JsonTypeName("Shared")
    record Split(List<Method> parts) implements Transfer {}

    record Box<T>(T content) {}

    @EventTopic(name = "all")
    record All(
            String text,
            boolean flag,
            byte tiny,
            short small,
            int whole,
            long large,
            BigInteger huge,
            float single,
            double real,
            BigDecimal decimal,
            UUID id,
            URI uri,
            Currency currency,
            byte[] bytes,
            Instant instant,
            OffsetDateTime offset,
            ZonedDateTime zoned,
            LocalDateTime local,
            LocalDate date,
            LocalTime time,
            Duration duration,
            char letter,
            Locale locale,
            OffsetTime offsetTime,
            Year year,
            YearMonth month,
            MonthDay day,
            Period period,
            ZoneId zone,
            ZoneOffset zoneOffset,
            Colour colour,
            Optional<ZonedDateTime> maybe,
            Set<Method> methods,
            Box<Method> boxed,
            Map<Colour, Long> byColour,
            Map<LocalDate, List<OffsetDateTime>> byDate,
            Map<UUID, Map<Long, Map<Integer, Map<Currency, String>>>> nested)
            implements DomainEvent {}

    private static All any(Random random) {
        List<String> zones = ZoneId.getAvailableZoneIds().stream().sorted().toList();
        ZoneId zone = ZoneId.of(zones.get(random.nextInt(zones.size())));
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 56));
        Instant instant = Instant.ofEpochSecond(
                random.nextLong(-3_000_000_000L, 5_000_000_000L),
                random.nextInt(3) == 0 ? 0 : random.nextInt(1_000_000_000));
        ZonedDateTime zoned = instant.atZone(zone);
        UUID id = new UUID(random.nextLong(), random.nextLong());
        Currency currency = Currency.getInstance(random.nextBoolean() ? "NOK" : "JPY");
        String text = new String(random.ints(5, 0, 0x11000).toArray(), 0, 5);
        double[] odd = {
            Double.NaN, Double.NEGATIVE_INFINITY, -0.0, Double.longBitsToDouble(random.nextLong()), random.nextDouble()
        };
        Method method = new Split(List.of(new Cash(), new Card(text, random.nextInt())));
        return new All(
                text,
                random.nextBoolean(),
                (byte) random.nextInt(),
                (short) random.nextInt(),
                random.nextInt(),
                random.nextLong(),
                new BigInteger(200, random),
                (float) odd[random.nextInt(5)],
                odd[random.nextInt(5)],
                BigDecimal.valueOf(random.nextInt(3) * random.nextLong(), random.nextInt(-30, 30)),
                id,
                URI.create("https://example.com/" + id + "?q=%20"),
                currency,
                text.getBytes(UTF_8),
                instant,
                instant.atOffset(offset),
                zoned,
                zoned.toLocalDateTime(),
                zoned.toLocalDate(),
                zoned.toLocalTime(),
                Duration.ofNanos(random.nextLong()),
                (char) random.nextInt(0x10000),
                Locale.forLanguageTag(
                        List.of("nb-NO", "en", "zh-Hant-TW", "sr-Latn", "und").get(random.nextInt(5))),
                instant.atOffset(offset).toOffsetTime(),
                Year.from(zoned),
                YearMonth.from(zoned),
                MonthDay.from(zoned),
                Period.of(random.nextInt(9), random.nextInt(-20, 20), random.nextInt(99)),
                zone,
                offset,
                Colour.values()[random.nextInt(2)],
                Optional.of(zoned).filter(unused -> random.nextBoolean()),
                Set.of(method, new Cash()),
                new Box<>(method),
                Map.of(Colour.GREEN, random.nextLong()),
                Map.of(zoned.toLocalDate(), List.of(zoned.toOffsetDateTime())),
                Map.of(id, Map.of(random.nextLong(), Map.of(random.nextInt(), Map.of(currency, text)))));
    }

    @Property(seed = "16", tries = 500)
    void everyListedTypeArrivesEqual(@ForAll long seed) {
        Topic topic = new Topic(All.class);
        All fired = any(new Random(seed));

        DomainEvent read = topic.read(topic.write(fired), 1);

        for (RecordComponent component : All.class.getRecordComponents()) {
            assertThat(Components.value(component, read))
                    .as(component.getName())
                    .isEqualTo(Components.value(component, fired));
        }
    }

    @Test
    void thePropertyCoversEveryScalar() {
        assertThat(Stream.of(All.class.getRecordComponents())
                        .<Class<?>>map(component -> MethodType.methodType(component.getType())
                                .wrap()
                                .returnType()))
                .containsAll(Scalar.ALL.keySet());
    }

    @EventTopic(name = "times")
    record Times(ZonedDateTime zoned, OffsetDateTime offset, Method method) implements DomainEvent {}

    @Test
    void aTimeKeepsItsZoneAlsoInTheRepeatedHourAndAVariantItsName() {
        Topic topic = new Topic(Times.class);
        ZonedDateTime secondPass =
                ZonedDateTime.parse("2027-10-31T02:30+02:00[Europe/Oslo]").plusHours(1);
        Times fired =
                new Times(secondPass, OffsetDateTime.parse("2027-07-01T00:30+02:00"), new Split(List.of(new Cash())));

        assertThat(topic.write(fired)).isEqualTo("""
                {"zoned":"2027-10-31T02:30:00+01:00[Europe/Oslo]","offset":"2027-07-01T00:30:00+02:00","method":{"@type":"Shared","parts":[{"@type":"Cash"}]}}""");
        assertThat(topic.read(topic.write(fired), 1)).isEqualTo(fired);
    }

    static final class NoEquals {}

    sealed interface Mixed permits Plain, Kind {}

    record Plain() implements Mixed {}

    enum Kind implements Mixed {
        ONE
    }

    record WithDate(List<Box<Date>> dates) {}

    record WithObject(Map<String, Object> anything) {}

    record WithCollection(Collection<String> names) {}

    record WithInterface(CharSequence name) {}

    record WithKeys(Map<Card, String> byCard) {}

    record WithClass(NoEquals own) {}

    record WithEnumVariant(Mixed mixed) {}

    record WithIgnored(@JsonIgnore String lost) {}

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record Renamed(@Personal String fullName) {}

    record Email(String address) {
        Email {
            if (!address.contains("@")) {
                throw new IllegalArgumentException("no address");
            }
        }
    }

    record WithChecked(@Personal Email email) {}

    @Test
    void aTypeThatWouldChangeIsRefusedWithItsPathAndItsCure() {
        Map.<Class<?>, String>of(
                        WithDate.class,
                        "'dates.content' is a java.util.Date, which would not arrive equal. Use Instant",
                        WithObject.class,
                        "'anything' is a java.lang.Object, which would not arrive equal. Use a record",
                        WithCollection.class,
                        "Use List or Set",
                        WithInterface.class,
                        "'name' is a java.lang.CharSequence",
                        WithKeys.class,
                        "'byCard' has keys of the type",
                        WithClass.class,
                        "'own' is a " + NoEquals.class.getName(),
                        WithEnumVariant.class,
                        "Kind. Make that a record",
                        Renamed.class,
                        "it has @Personal data, and Jackson annotations that rename or move its fields",
                        WithChecked.class,
                        "'email' is @Personal, and an erasure has no value of its type to leave",
                        WithIgnored.class,
                        "'lost' is left out by @JsonIgnore")
                .forEach((type, complaint) ->
                        assertThatThrownBy(() -> StorableTypes.check(type)).hasMessageContaining(complaint));
    }

    @EventTopic(name = "dated")
    record Dated(Date date) implements DomainEvent {}

    @EventTopic(name = "rounded")
    record Rounded(
            byte[] bytes,
            @JsonFormat(pattern = "yyyy-MM-dd HH:mm") LocalDateTime at) implements DomainEvent {}

    @Test
    void theDeploymentRefusesSuchATopicAndAFireWhatAnAnnotationWouldRound() {
        Topic topic = new Topic(Rounded.class);
        LocalDateTime minute = LocalDateTime.parse("2027-01-01T10:00");

        assertThatThrownBy(() -> new Topic(Dated.class)).hasMessageContaining("Dated cannot be stored");
        assertThat(topic.write(new Rounded(new byte[1], minute))).contains("10:00");
        assertThatThrownBy(() -> topic.write(new Rounded(new byte[1], minute.plusSeconds(1))))
                .hasMessageContaining("'at' comes back from JSON as another value");
    }
}
