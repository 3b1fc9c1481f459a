package no.hendelse.payments;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PaymentRequested;
import no.hendelse.catalog.Provider;
import org.junit.jupiter.api.Test;

/** Cases of refunds that the stories seldom reach. */
class RefundsTest {

    private final Payment payment = paidAtVipps();

    private static Payment paidAtVipps() {
        Money price = new Money(450, "NOK");
        Payment payment =
                new Payment(new PaymentRequested(UUID.randomUUID(), "a", price, Provider.VIPPS, 1, null, null));
        payment.intent().attach("reference");
        payment.capture(price);
        return payment;
    }

    private UUID request(long amount) {
        UUID id = UUID.randomUUID();
        Payments.refund(payment, id, amount, null);
        return id;
    }

    @Test
    void theRiseInVippssTotalForOneRefundDoesNotMakeUpForTheNextThatFails() {
        UUID sent = request(100);
        UUID refused = request(100);

        payment.refunds().answered(sent, Refund.State.SENT, null);
        payment.refunds().reachTotal(100);
        payment.refunds().answered(refused, Refund.State.FAILED, "refused");
        payment.settle();

        assertThat(payment.refunds().owed()).isEqualTo(100);
    }

    @Test
    void aRefundBesideOneFromTheBankIsDroppedIfTheProviderHasAnotherThatWeDidNotKnowOf() {
        Payments.refund(payment, UUID.randomUUID(), 300, "giro");
        UUID next = request(150);

        payment.refunds().reachTotal(150);
        payment.refunds().dropIfOvertaken(next);

        assertThat(payment.refunds().isRequested(next)).isFalse();
    }

    @Test
    void aPartThatWasPaidFromTheBankAndThenTurnsUpAtTheProviderIsAConcern() {
        payment.refunds().answered(request(100), Refund.State.FAILED, Refund.DISCARDED);
        Payments.refund(payment, UUID.randomUUID(), 100, "giro");
        payment.settle();
        assertThat(payment.concerns().shows(Concern.OVERPAID)).isFalse();

        payment.refunds().reachTotal(100);
        payment.settle();

        assertThat(payment.concerns().shows(Concern.OVERPAID)).isTrue();
    }
}
