package no.hendelse.invoicing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OcrGiroTest {
    private static final String FILE = """
            NY000010000080800000017000123450000000000000000000000000000000000000000000000000
            NY090020000123456000000186011117947000000000000000000000000000000000000000000000
            NY09133000000011503270001100000000000000000125000               0012345674000000
            NY091331000000100000000009876543210000000000000000000000000000000000000000000000
            NY0913320000001Trening på Sørøya                       0000000000000000000000000
            NY09103000000021603270001100000-00000000000005050                    1009-000000
            NY091031000000200000000009876543220000000000000000000000000000000000000000000000
            NY090088000000020000000700000000000119950000000000000000000000000000000000000000
            NY000089000000020000000900000000000119950000000000000000000000000000000000000000
            """;

    private static BankFile read(String text) {
        return BankFile.read(text.getBytes(ISO_8859_1));
    }

    @Test
    void eachPaymentHasItsAccountKidAmountAndDay() {
        assertThat(read(FILE).transfers())
                .containsExactly(
                        new Transfer(
                                "86011117947",
                                Invoice.kroner(125_000),
                                LocalDate.of(2027, 3, 15),
                                "12345674",
                                "987654321",
                                "Trening på Sørøya",
                                Transfer.Mark.NONE),
                        new Transfer(
                                "86011117947",
                                Invoice.kroner(-5050),
                                LocalDate.of(2027, 3, 16),
                                "1009",
                                "987654322",
                                "",
                                Transfer.Mark.NONE));
    }

    @Test
    void theFileIsTheSameHoweverItWasSaved() {
        assertThat(Stream.of(
                        FILE.replace("\n", "\r\n").getBytes(ISO_8859_1),
                        FILE.replace("\n", "\r").getBytes(ISO_8859_1),
                        ("\n" + FILE.replace("\n", "  \n\n") + "\u001a").getBytes(ISO_8859_1),
                        FILE.strip().getBytes(UTF_8),
                        ("\uFEFF" + FILE).getBytes(UTF_8),
                        ("\uFEFF" + FILE).getBytes(UTF_16LE)))
                .map(bytes -> BankFile.read(bytes).digest())
                .containsOnly(read(FILE).digest());
        assertThat(read(FILE.replace("0000017", "0000018")).digest())
                .isNotEqualTo(read(FILE).digest());
    }

    @Test
    void severalTransmissionsMayShareAFile() {
        assertThat(read(FILE + FILE.replace("0000017", "0000018")).totals())
                .containsExactly(Map.entry("NOK", 239_900L));
    }

    @Test
    void aTransmissionThatComesTwiceInAFileIsMarked() {
        assertThat(read(FILE + FILE).transfers())
                .map(Transfer::mark)
                .map(Enum::name)
                .containsExactly("NONE", "NONE", "REPEAT", "REPEAT");
    }

    @Test
    void aReversedCardPurchaseGoesOutThoughItHasNoMinus() {
        Transfer reversal = read(FILE.replace("NY0913", "NY0918")).transfers().get(0);

        assertThat(reversal.amount().minor()).isEqualTo(-125_000);
        assertThat(reversal.mark()).isEqualTo(Transfer.Mark.REVERSAL);
    }

    @Test
    void aFileThatIsCutAnywhereIsRefusedWithItsLine() {
        IntStream.range(2, FILE.strip().length())
                .forEach(length -> assertThatThrownBy(() -> read(FILE.substring(0, length)))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageMatching("Line \\d .*cut.*"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            125000           | 125001           | Line 8 states 119950 øre, but the lines that it ends have 119951
            NY00008900000002 | NY00008900000003 | Line 9 states 3 payments
            0000000200000007 | 0000000200000006 | Line 8 states 6 lines
            150327           | 310227           | Line 3 has no date
            125000           | 12500O           | Line 3 has no number in positions 33 to 49
            NY090020         | NY210020         | Line 2 begins with NY210020
            NY0910310000002  | NY0910310000003  | Line 7 begins with NY091031, where the second line of the payment in line 6
            """)
    void aFileThatIsWrongIsRefusedWithItsLine(String right, String wrong, String refusal) {
        assertThatThrownBy(() -> read(FILE.replace(right, wrong))).hasMessageStartingWith(refusal);
    }
}
