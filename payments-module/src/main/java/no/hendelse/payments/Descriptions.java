package no.hendelse.payments;

import java.time.format.DateTimeFormatter;
import java.util.Locale;
import no.hendelse.catalog.PaymentRequested;
import no.hendelse.platform.BooksZone;
import org.jspecify.annotations.Nullable;

/** What a booker sees that they pay for, in the Vipps app and on Stripe's receipt. */
final class Descriptions {

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

    /** Vipps takes 100 characters in all. */
    private static final int LONGEST_NAME = 38;

    private Descriptions() {}

    /** Such as {@code sports-hall, 2027-03-01 11:00, north-town}. Null if the request does not say. */
    static @Nullable String of(PaymentRequested request) {
        return request.resourceId() == null || request.start() == null
                ? null
                : shortened(request.resourceId()) + ", "
                        + TIME.format(request.start().atZone(BooksZone.get())) + ", " + shortened(request.tenantId());
    }

    private static String shortened(String name) {
        if (name.length() <= LONGEST_NAME) {
            return name;
        }
        int end = LONGEST_NAME - (Character.isLowSurrogate(name.charAt(LONGEST_NAME)) ? 1 : 0);
        return name.substring(0, end) + "…";
    }
}
