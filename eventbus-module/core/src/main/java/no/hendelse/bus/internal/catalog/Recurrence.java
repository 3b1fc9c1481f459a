package no.hendelse.bus.internal.catalog;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.lang.reflect.Constructor;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;

/**
 * When a recurring topic fires, and how its event is made. On a night when the clock changes, a time of day still fires once:
 * a skipped time fires at the change, and a repeated time fires when it first comes. An expression for every hour follows elapsed time.
 */
public final class Recurrence {
    private final String expression;
    private final ZoneId zone;
    private final boolean everyHour;
    private final ExecutionTime times;
    private final Constructor<? extends DomainEvent> constructor;

    static Optional<Recurrence> of(Class<? extends DomainEvent> type, EventTopic declared) {
        String zone = declared.zone().strip();
        if (declared.cron().isBlank()) {
            if (!zone.equals("UTC")) {
                throw new Mistake(type, "has a zone and no cron expression. Add one, or drop the zone");
            }
            return Optional.empty();
        }
        ZoneId known = ZoneId.getAvailableZoneIds().stream()
                .filter(zone::equalsIgnoreCase)
                .findFirst()
                .map(ZoneId::of)
                .orElseThrow(() -> new Mistake(type, "has the zone '" + zone + "'. Use a name such as Europe/Oslo"));
        return Optional.of(new Recurrence(type, declared.cron(), known));
    }

    Recurrence(Class<? extends DomainEvent> type, String expression, ZoneId zone) {
        this.expression = expression;
        this.zone = zone;
        this.everyHour = expression.strip().matches("\\S+\\s+(\\*|\\*/1|0-23)\\s.*");
        try {
            times = ExecutionTime.forCron(
                    new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX)).parse(expression));
        } catch (IllegalArgumentException e) {
            throw new Mistake(
                    type,
                    "has the cron expression '" + expression + "'. Write minute, hour, day, month and weekday,"
                            + " such as '0 6 * * *': " + e.getMessage());
        }
        if (times.nextExecution(ZonedDateTime.now(ZoneOffset.UTC)).isEmpty()) {
            throw new Mistake(type, "has the cron expression '" + expression + "', whose moment never comes");
        }
        try {
            constructor = type.getDeclaredConstructor(Instant.class);
            constructor.setAccessible(true);
        } catch (NoSuchMethodException e) {
            throw new Mistake(type, "recurs, so give it one component: the Instant that it was due at");
        }
    }

    /** The cron expression, followed by its zone unless the zone is UTC. */
    public String expression() {
        return zone.getId().equals("UTC") ? expression : expression + " " + zone;
    }

    public Instant nextAfter(Instant time) {
        return moment(times.nextExecution(onTheClock(time)).orElseThrow());
    }

    /** Treats the local time as if it were UTC, where no time of day repeats. The second pass through a repeated hour counts as that hour's end. */
    private ZonedDateTime onTheClock(Instant time) {
        ZonedDateTime zoned = time.atZone(zone);
        if (everyHour) {
            return zoned;
        }
        ZoneOffsetTransition change = zone.getRules().getTransition(zoned.toLocalDateTime());
        boolean secondPass = change != null && !time.isBefore(change.getInstant());
        return (secondPass ? change.getDateTimeBefore().minusSeconds(1) : zoned.toLocalDateTime())
                .atZone(ZoneOffset.UTC);
    }

    private Instant moment(ZonedDateTime found) {
        LocalDateTime local = found.toLocalDateTime().truncatedTo(ChronoUnit.MINUTES);
        if (everyHour) {
            return local.toInstant(found.getOffset());
        }
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        return change != null && change.isGap()
                ? change.getInstant()
                : local.atZone(zone).toInstant();
    }

    /** The event for the last moment that has come. Earlier moments that were missed get no event. */
    public DomainEvent latest(Instant now) {
        Instant dueAt = moment(times.lastExecution(
                        onTheClock(now.truncatedTo(ChronoUnit.MINUTES).plusSeconds(30)))
                .orElseThrow());
        try {
            return constructor.newInstance(dueAt);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make a " + constructor.getName(), e);
        }
    }
}
