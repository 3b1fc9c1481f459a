package no.hendelse.invoicing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Random;
import java.util.stream.Stream;
import no.hendelse.catalog.CheckDigits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TermsTest {
    @ParameterizedTest
    @CsvSource({"2028-02-28,2028-01-31", "2028-02-29,2028-02-29", "2028-03-01,2028-02-29", "2027-12-31,2027-12-31"})
    void aMonthlySellerIsInvoicedForWholeMonths(LocalDate until, LocalDate last) {
        assertThat(new Terms(30, Terms.Period.MONTHLY, 13, Terms.KidCheck.MOD10).lastDay(until))
                .isEqualTo(last);
        assertThat(Terms.DEFAULT.lastDay(until)).isEqualTo(until);
    }

    @Test
    void aKidHasTheAgreedLengthAndCheckAndOnlyDigits() {
        Random random = new Random(1);
        Terms mod11 = new Terms(30, Terms.Period.DAILY, 7, Terms.KidCheck.MOD11);

        assertThat(Stream.generate(() -> mod11.newKid(random)).limit(200))
                .allMatch(kid -> kid.matches("[1-9]\\d{6}") && CheckDigits.passesMod11(kid));
        assertThat(Stream.generate(() -> Terms.DEFAULT.newKid(random)).limit(200))
                .allMatch(kid ->
                        kid.matches("[1-9]\\d{12}") && kid.charAt(12) == CheckDigits.mod10(kid.substring(0, 12)));
    }
}
