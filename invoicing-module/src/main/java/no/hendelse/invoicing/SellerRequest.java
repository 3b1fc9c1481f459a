package no.hendelse.invoicing;

import java.util.Optional;
import java.util.regex.Pattern;
import no.hendelse.catalog.Address;
import no.hendelse.catalog.Limits;
import no.hendelse.catalog.OrganisationNumbers;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/** A seller's details, as a PUT gives them. */
record SellerRequest(
        SellerParty party,
        Terms terms,
        @Nullable String email,
        @Nullable Long nextNumber) {
    static final String[] FIELDS = {
        "name",
        "organisationNumber",
        "vatRegistered",
        "address",
        "account",
        "inBusinessRegister",
        "email",
        "paymentDays",
        "billing",
        "kidLength",
        "kidCheck",
        "nextNumber",
        "reason",
        "tenantId"
    };

    private static final Pattern LIMITED_COMPANY = Pattern.compile("(?i).*\\s(AS|A/S|ASA|NUF)");

    static SellerRequest read(JsonBody body) {
        return Input.checked(() -> new SellerRequest(
                party(body),
                terms(body),
                body.optionalText("email")
                        .map(text -> Input.email("email", text))
                        .orElse(null),
                between(body, "nextNumber", 1, 999_999_999).orElse(null)));
    }

    private static SellerParty party(JsonBody body) {
        String name = Limits.words("name", body.text("name"));
        if (!body.has("vatRegistered")) {
            throw Problem.badRequest("vatRegistered is missing");
        }
        JsonBody address = body.object("address", "street", "postalCode", "city");
        return new SellerParty(
                name,
                OrganisationNumbers.read("organisationNumber", body.digits("organisationNumber")),
                body.flag("vatRegistered"),
                body.has("inBusinessRegister")
                        ? body.flag("inBusinessRegister")
                        : LIMITED_COMPANY.matcher(name).matches(),
                new Address(address.text("street"), address.digits("postalCode"), address.text("city"))
                        .checked("address."),
                AccountNumbers.read("account", body.digits("account")));
    }

    private static Terms terms(JsonBody body) {
        Terms usual = Terms.DEFAULT;
        return new Terms(
                between(body, "paymentDays", 0, 365).map(Long::intValue).orElse(usual.paymentDays()),
                body.optionalText("billing")
                        .map(text -> Input.choice("billing", text, Terms.Period.class))
                        .orElse(usual.billing()),
                between(body, "kidLength", 7, 25).map(Long::intValue).orElse(usual.kidLength()),
                body.optionalText("kidCheck")
                        .map(text -> Input.choice("kidCheck", text, Terms.KidCheck.class))
                        .orElse(usual.kidCheck()));
    }

    private static Optional<Long> between(JsonBody body, String name, long least, long most) {
        Optional<Long> number = body.optionalWholeNumber(name);
        if (number.filter(given -> given < least || given > most).isPresent()) {
            throw Problem.badRequest(name + " must be between " + least + " and " + most);
        }
        return number;
    }
}
