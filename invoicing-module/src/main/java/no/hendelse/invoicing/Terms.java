package no.hendelse.invoicing;

import java.time.LocalDate;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import no.hendelse.catalog.CheckDigits;

/**
 * How a seller bills. The seller's agreement with its bank fixes the KID's length and check.
 *
 * @param paymentDays from the invoice's date to its due date
 */
record Terms(int paymentDays, Period billing, int kidLength, KidCheck kidCheck) {
    static final Terms DEFAULT = new Terms(30, Period.DAILY, 13, KidCheck.MOD10);

    enum Period {
        DAILY,
        MONTHLY
    }

    enum KidCheck {
        MOD10,
        MOD11
    }

    /** The last day whose bookings a run for this day invoices. A monthly seller's run takes only whole months. */
    LocalDate lastDay(LocalDate until) {
        return billing == Period.DAILY
                ? until
                : until.plusDays(1).withDayOfMonth(1).minusDays(1);
    }

    /**
     * A KID is random, so that a payment of an invoice which a restore has lost cannot match a later invoice. It has no
     * zero in front, which banks and spreadsheets drop, and no hyphen, which payers cannot type in every bank.
     */
    String newKid(RandomGenerator random) {
        String digits = random.nextInt(1, 10)
                + random.ints(kidLength - 2, 0, 10).mapToObj(String::valueOf).collect(Collectors.joining());
        char check = kidCheck == KidCheck.MOD10 ? CheckDigits.mod10(digits) : CheckDigits.mod11(digits);
        return check == '-' ? newKid(random) : digits + check;
    }
}
