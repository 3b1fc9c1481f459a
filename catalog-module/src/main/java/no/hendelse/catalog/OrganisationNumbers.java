package no.hendelse.catalog;

/** The nine digits that name a Norwegian organisation, and are its address in Peppol. */
public final class OrganisationNumbers {
    private OrganisationNumbers() {}

    /** Reads {@code 958 935 420}, {@code NO958935420MVA} and {@code 0192:958935420}. Throws {@link IllegalArgumentException}. */
    public static String read(String field, String typed) {
        String number =
                CheckDigits.ungrouped(typed).replaceFirst("^(NO|0192:)", "").replaceFirst("MVA$", "");
        if (!number.matches("[1-9]\\d{8}")) {
            throw new IllegalArgumentException(
                    field + " must be nine digits, such as 958 935 420, not '" + typed + "'");
        }
        if (!CheckDigits.passesMod11(number)) {
            throw new IllegalArgumentException(field + " '" + typed + "' has a wrong check digit, so it is mistyped");
        }
        return number;
    }
}
