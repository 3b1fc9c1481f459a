package no.hendelse.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class JournalsTest {
    @Test
    void noCellCanStartAFormulaWithCommasOrSemicolonsAsTheSeparator() {
        Map.of(
                        "=1+1",
                        "'=1+1",
                        " +1",
                        "' +1",
                        "-1",
                        "'-1",
                        "@SUM(A1)",
                        "'@SUM(A1)",
                        "\t=1",
                        "' =1",
                        "a;=1",
                        "a;'=1",
                        "a;\"=1",
                        "a;'\"=1",
                        "a\n=1",
                        "a =1",
                        "north-town",
                        "north-town")
                .forEach((typed, written) -> assertThat(Journals.text(typed)).isEqualTo(written));
    }
}
