package no.hendelse.platform;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import no.hendelse.bus.support.Setting;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;

/** The time zone in which the books' days end, and in which a booker reads a time. */
public final class BooksZone {

    private static final Setting ZONE = Setting.named("accounting.zone");

    private BooksZone() {}

    public static ZoneId get() {
        String typed = ZONE.find().orElse("Europe/Oslo");
        return ZoneId.getAvailableZoneIds().stream()
                .filter(typed::equalsIgnoreCase)
                .findFirst()
                .map(ZoneId::of)
                .orElseThrow(() -> ZONE.invalid("must be a time zone such as Europe/Oslo or UTC, not '" + typed + "'"));
    }

    public static LocalDate dayOf(Instant time) {
        return LocalDate.ofInstant(time, get());
    }

    /** The day that a command names in this field, or else yesterday. A day that has not begun gets 400. */
    public static LocalDate dayOrYesterday(JsonBody command, String field) {
        LocalDate today = dayOf(Instant.now());
        LocalDate day =
                command.optionalText(field).map(text -> Input.date(field, text)).orElse(today.minusDays(1));
        if (day.isAfter(today)) {
            throw Problem.badRequest(field + " has not begun in " + get());
        }
        return day;
    }

    /** The first moment of the next day. */
    public static Instant endOf(LocalDate day) {
        return day.plusDays(1).atStartOfDay(get()).toInstant();
    }
}
