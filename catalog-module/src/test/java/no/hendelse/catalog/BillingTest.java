package no.hendelse.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BillingTest {
    private static Billing checked(String number, String vat) {
        return new Billing(new Buyer("Club", number, "7", null), vat).checked("", '.');
    }

    @Test
    void checkDigitsAreThoseOfTheBanksExamples() {
        assertThat(CheckDigits.mod10("12345678")).isEqualTo('2');
        assertThat(CheckDigits.mod11("12345678")).isEqualTo('5');
        assertThat(CheckDigits.mod11("1009")).isEqualTo('-');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "958935420",
                "958 935 420",
                "958\u00a0935\u202f420",
                "958.935.420",
                "NO 958 935 420 MVA",
                "no958935420mva",
                "0192:958935420"
            })
    void anOrganisationNumberIsReadAsPeopleTypeIt(String typed) {
        assertThat(checked(typed, "25").buyer().organisationNumber()).isEqualTo("958935420");
    }

    @ParameterizedTest
    @CsvSource({
        "958935421,check digit",
        "958953420,check digit",
        "95893542,nine digits",
        "000000000,nine digits",
        "SE958935420,nine digits"
    })
    void aWrongOrganisationNumberIsRefusedWithItsCause(String typed, String cause) {
        assertThatThrownBy(() -> checked(typed, "25"))
                .hasMessageStartingWith("buyer.organisationNumber")
                .hasMessageContaining(cause);
    }

    @Test
    void aVatTreatmentIsOneOfThree() {
        assertThat(Stream.of("25 %", "12%", "Exempt")
                        .map(vat -> checked("958935420", vat).vat()))
                .containsExactly("25", "12", "exempt");
        assertThatThrownBy(() -> checked("958935420", "0")).hasMessage("vat must be 25, 12 or exempt, not '0'");
    }
}
