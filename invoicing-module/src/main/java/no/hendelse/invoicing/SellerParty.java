package no.hendelse.invoicing;

import no.hendelse.catalog.Address;

/**
 * What a document says of its seller.
 *
 * @param inBusinessRegister whether it is in Foretaksregisteret, which a limited company's invoices must say
 */
record SellerParty(
        String name,
        String organisationNumber,
        boolean vatRegistered,
        boolean inBusinessRegister,
        Address address,
        String account) {}
