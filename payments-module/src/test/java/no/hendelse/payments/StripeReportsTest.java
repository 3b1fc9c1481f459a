package no.hendelse.payments;

import static org.assertj.core.api.Assertions.assertThat;

import no.hendelse.bus.support.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StripeReportsTest {
    @ParameterizedTest
    @CsvSource({
        "won,  nok, -45000, 45000, 45000",
        "won,  nok, -45000, 20000, 20000",
        "lost, nok, -45000, 20000, 20000",
        "won,  nok, -45000,     0, 45000",
        "won,  eur,  -4000,  3900, 45000",
        "lost, eur,  -4000,  2000, 22500",
        "lost, nok, -45000,     0,     0"
    })
    void aDisputeReturnsWhatStripeHasReturned(String status, String settledIn, long out, long back, long returned) {
        String dispute = """
                {"id": "du_1", "amount": 45000, "currency": "nok", "status": "%s",
                 "balance_transactions": [{"currency": "%s", "amount": %d}, {"currency": "%2$s", "amount": %d}]}""".formatted(status, settledIn, out, back);

        assertThat(StripeReports.dispute(Json.MAPPER.readTree(dispute), "charge.dispute.closed")
                        .returned())
                .isEqualTo(returned);
    }
}
