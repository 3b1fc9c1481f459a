package no.hendelse.bus.internal.catalog;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.lang.reflect.Constructor;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import no.hendelse.bus.DomainEvent;

/** When a recurring topic fires, in UTC, and how its event is made. */
public final class Recurrence {
    private final String expression;
    private final ExecutionTime times;
    private final Constructor<? extends DomainEvent> constructor;

    Recurrence(Class<? extends DomainEvent> type, String expression) {
        this.expression = expression;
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

    public String expression() {
        return expression;
    }

    public Instant nextAfter(Instant time) {
        return times.nextExecution(time.atZone(ZoneOffset.UTC))
                .orElseThrow()
                .toInstant()
                .truncatedTo(ChronoUnit.MINUTES);
    }

    /** The event for the last moment that has come. Earlier ones that were missed are not made up for. */
    public DomainEvent latest(Instant now) {
        ZonedDateTime justAfter =
                now.truncatedTo(ChronoUnit.MINUTES).plusSeconds(30).atZone(ZoneOffset.UTC);
        Instant dueAt = times.lastExecution(justAfter).orElseThrow().toInstant().truncatedTo(ChronoUnit.MINUTES);
        try {
            return constructor.newInstance(dueAt);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make a " + constructor.getName(), e);
        }
    }
}
