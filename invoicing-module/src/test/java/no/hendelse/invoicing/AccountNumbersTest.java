package no.hendelse.invoicing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccountNumbersTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "86011117947",
                "8601.11.17947",
                "8601 11 17947",
                "8601-11-17947",
                "NO9386011117947",
                "no93 8601 1117 947",
                "IBAN: NO93 8601 1117 947"
            })
    void anAccountIsReadAsPeopleTypeIt(String typed) {
        assertThat(AccountNumbers.read("account", typed)).isEqualTo("86011117947");
    }

    @ParameterizedTest
    @CsvSource({
        "86011117948,check digit",
        "NO9486011117947,check digit",
        "8601111794,Norwegian account",
        "00000000000,Norwegian account",
        "CH2801234000123456789,Norwegian account"
    })
    void aWrongAccountIsRefusedWithItsCause(String typed, String cause) {
        assertThatThrownBy(() -> AccountNumbers.read("account", typed))
                .hasMessageStartingWith("account")
                .hasMessageContaining(cause);
    }
}
