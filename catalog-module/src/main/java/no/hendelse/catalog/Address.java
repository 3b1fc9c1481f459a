package no.hendelse.catalog;

/** A postal address in Norway. */
public record Address(String street, String postalCode, String city) {
    /** Throws {@link IllegalArgumentException}, with the prefix before the field's name. */
    public Address checked(String prefix) {
        if (!postalCode.strip().matches("\\d{4}")) {
            throw new IllegalArgumentException(
                    prefix + "postalCode must be four digits, such as 0150, not '" + postalCode + "'");
        }
        return new Address(
                Limits.words(prefix + "street", street), postalCode.strip(), Limits.words(prefix + "city", city));
    }
}
