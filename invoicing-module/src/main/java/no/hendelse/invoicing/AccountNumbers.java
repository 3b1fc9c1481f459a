package no.hendelse.invoicing;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import no.hendelse.catalog.CheckDigits;

/** Norwegian bank accounts, as their eleven digits. */
final class AccountNumbers {
    private static final Pattern IBAN = Pattern.compile("NO(\\d\\d)(\\d{11})");

    /** The letters NO, as an IBAN's check counts them. */
    private static final String COUNTRY_AS_DIGITS = "2324";

    private AccountNumbers() {}

    /** Reads {@code 8601.11.17947} and {@code NO93 8601 1117 947}. Throws {@link IllegalArgumentException}. */
    static String read(String field, String typed) {
        String text = CheckDigits.ungrouped(typed).replaceFirst("^IBAN:?", "");
        String number = ofBank(text);
        if (!number.matches("\\d{11}") || number.matches("0+")) {
            throw new IllegalArgumentException(field
                    + " must be a Norwegian account, such as 8601.11.17947 or NO93 8601 1117 947, not '" + typed + "'");
        }
        Matcher iban = IBAN.matcher(text);
        if (!CheckDigits.passesMod11(number)
                || (iban.matches() && Long.parseLong(number + COUNTRY_AS_DIGITS + iban.group(1)) % 97 != 1)) {
            throw new IllegalArgumentException(field + " '" + typed + "' has a wrong check digit, so it is mistyped");
        }
        return number;
    }

    /** An account as a bank's file names it. A foreign account stays an IBAN, and matches no seller. */
    static String ofBank(String written) {
        String text = CheckDigits.ungrouped(written);
        Matcher iban = IBAN.matcher(text);
        return iban.matches() ? iban.group(2) : text;
    }
}
