package no.hendelse.catalog;

import java.util.List;
import java.util.Locale;

/**
 * Whom a booking is invoiced to, and how it is taxed.
 *
 * @param vat {@code 25}, {@code 12} or {@code exempt}. The booking's price includes the VAT
 */
public record Billing(Buyer buyer, String vat) {
    public static final String CURRENCY = "NOK";
    public static final String EXEMPT = "exempt";

    /**
     * Checks what a person has typed, and tidies it. Throws {@link IllegalArgumentException}.
     *
     * @param prefix the path of the fields {@code buyer} and {@code vat}
     * @param separator what parts the names in that path
     */
    public Billing checked(String prefix, char separator) {
        String treatment = vat.replaceAll("[\\s\\p{Z}%]", "").toLowerCase(Locale.ROOT);
        if (!List.of("25", "12", EXEMPT).contains(treatment)) {
            throw new IllegalArgumentException(prefix + "vat must be 25, 12 or exempt, not '" + vat + "'");
        }
        return new Billing(buyer.checked(prefix + "buyer" + separator), treatment);
    }
}
