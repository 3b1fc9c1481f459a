package no.hendelse.invoicing;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import no.hendelse.bus.support.Json;
import no.hendelse.http.Input;
import org.jspecify.annotations.Nullable;

/** A tenant that issues invoices, with its own number series and its own bank account. */
@Entity
@Table(schema = "invoicing", name = "sellers")
public class Seller {
    @Id
    @Column(name = "tenant_id")
    private String tenantId;

    /** This field and the next are JSON. */
    private String party;

    private String terms;
    private @Nullable String email;

    @Column(name = "next_number")
    private long nextNumber;

    record View(
            String tenantId,
            @JsonUnwrapped SellerParty party,
            @Nullable String email,
            int paymentDays,
            String billing,
            int kidLength,
            String kidCheck,
            long nextNumber) {}

    protected Seller() {}

    Seller(String tenantId, SellerRequest request) {
        this.tenantId = tenantId;
        this.nextNumber = 1;
        change(request);
    }

    final void change(SellerRequest request) {
        party = Json.MAPPER.writeValueAsString(request.party());
        terms = Json.MAPPER.writeValueAsString(request.terms());
        email = request.email();
        nextNumber = requireNonNullElse(request.nextNumber(), nextNumber);
    }

    /** The caller has the row's lock. */
    long takeNumber() {
        return nextNumber++;
    }

    long nextNumber() {
        return nextNumber;
    }

    String tenantId() {
        return tenantId;
    }

    @Nullable
    String email() {
        return email;
    }

    SellerParty party() {
        return Json.MAPPER.readValue(party, SellerParty.class);
    }

    Terms terms() {
        return Json.MAPPER.readValue(terms, Terms.class);
    }

    View view() {
        Terms own = terms();
        return new View(
                tenantId,
                party(),
                email,
                own.paymentDays(),
                Input.lowerCase(own.billing()),
                own.kidLength(),
                Input.lowerCase(own.kidCheck()),
                nextNumber);
    }
}
