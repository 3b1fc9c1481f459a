package no.hendelse.catalog;

import no.hendelse.bus.Personal;
import org.jspecify.annotations.Nullable;

/**
 * The organisation that gets a booking's invoice.
 *
 * @param reference what the buyer routes the invoice by, such as a cost centre or a person's name
 */
public record Buyer(
        String name,
        String organisationNumber,
        @Personal String reference,
        @Nullable Address address) {
    /**
     * The buyer as an invoice will show it. Throws {@link IllegalArgumentException}.
     *
     * @param prefix the path of the buyer's fields, which ends in the path's separator
     */
    Buyer checked(String prefix) {
        return new Buyer(
                Limits.words(prefix + "name", name),
                OrganisationNumbers.read(prefix + "organisationNumber", organisationNumber),
                Limits.words(prefix + "reference", reference),
                address == null ? null : address.checked(prefix + "address" + prefix.charAt(prefix.length() - 1)));
    }
}
