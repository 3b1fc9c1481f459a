package no.hendelse.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CsvDialectTest {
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
                .forEach((typed, written) ->
                        assertThat(CsvDialect.RFC_4180.text(typed)).isEqualTo(written));
    }

    @Test
    void aLocaleWithADecimalCommaGetsSemicolonsAndNoFormulaAfterAComma() {
        assertThat(Stream.of("nb-NO", "NB_no", "no", "de").map(CsvDialect::of)).containsOnly(CsvDialect.DECIMAL_COMMA);
        assertThat(Stream.of("en-GB", "de-CH").map(CsvDialect::of)).containsOnly(CsvDialect.RFC_4180);
        assertThat(CsvDialect.DECIMAL_COMMA.text("a,=1;+2")).isEqualTo("a,'=1;'+2");
    }
}
