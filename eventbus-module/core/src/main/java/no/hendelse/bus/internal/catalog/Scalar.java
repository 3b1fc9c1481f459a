package no.hendelse.bus.internal.catalog;

import java.lang.invoke.MethodType;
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
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.Personal;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/**
 * A type that is stored as one JSON value, and is read back equal to what was written.
 *
 * @param type the type in JSON Schema, or null where the schema only names the Java class
 * @param erased the JSON that an erasure puts in place of such a value
 */
public record Scalar(@Nullable String type, @Nullable String format, Object erased) {
    private static final String EPOCH = Instant.EPOCH.toString();

    static final Map<Class<?>, Scalar> ALL = Map.ofEntries(
            Map.entry(String.class, new Scalar("string", null, Personal.ERASED)),
            Map.entry(Boolean.class, new Scalar("boolean", null, false)),
            Map.entry(Byte.class, new Scalar("integer", "int8", 0)),
            Map.entry(Short.class, new Scalar("integer", "int16", 0)),
            Map.entry(Integer.class, new Scalar("integer", "int32", 0)),
            Map.entry(Long.class, new Scalar("integer", "int64", 0)),
            Map.entry(BigInteger.class, new Scalar("integer", null, 0)),
            Map.entry(Float.class, new Scalar("number", "float", 0)),
            Map.entry(Double.class, new Scalar("number", "double", 0)),
            Map.entry(BigDecimal.class, new Scalar("number", null, 0)),
            Map.entry(UUID.class, new Scalar("string", "uuid", new UUID(0, 0).toString())),
            Map.entry(URI.class, new Scalar("string", "uri-reference", "")),
            Map.entry(Currency.class, new Scalar("string", "currency", "XXX")),
            Map.entry(byte[].class, new Scalar("string", "byte", "")),
            Map.entry(Instant.class, new Scalar("string", "date-time", EPOCH)),
            Map.entry(OffsetDateTime.class, new Scalar("string", "date-time", EPOCH)),
            Map.entry(ZonedDateTime.class, new Scalar("string", "date-time-zoned", EPOCH)),
            Map.entry(LocalDateTime.class, new Scalar("string", "date-time-local", "1970-01-01T00:00")),
            Map.entry(LocalDate.class, new Scalar("string", "date", "1970-01-01")),
            Map.entry(LocalTime.class, new Scalar("string", "time-local", "00:00")),
            Map.entry(Duration.class, new Scalar("string", "duration", "PT0S")),
            Map.entry(Character.class, new Scalar(null, null, "*")),
            Map.entry(Locale.class, new Scalar(null, null, "")),
            Map.entry(OffsetTime.class, new Scalar(null, null, "00:00Z")),
            Map.entry(Year.class, new Scalar(null, null, "1970")),
            Map.entry(YearMonth.class, new Scalar(null, null, "1970-01")),
            Map.entry(MonthDay.class, new Scalar(null, null, "--01-01")),
            Map.entry(Period.class, new Scalar(null, null, "P0D")),
            Map.entry(ZoneId.class, new Scalar(null, null, "Z")),
            Map.entry(ZoneOffset.class, new Scalar(null, null, "Z")));

    /** A class that is stored as the one value that it wraps counts as that value's type. */
    public static Optional<Scalar> of(JavaType type) {
        Class<?> raw = type.getRawClass();
        return ofJdk(raw).or(() -> Wrapper.bare(raw).flatMap(wrapper -> ofJdk(wrapper.type())));
    }

    static Optional<Scalar> ofJdk(Class<?> type) {
        return Optional.ofNullable(ALL.get(MethodType.methodType(type).wrap().returnType()));
    }
}
