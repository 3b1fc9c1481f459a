package no.hendelse.invoicing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CamtTest {
    private static final String V08 = """
            <?xml version="1.0" encoding="UTF-8"?>
            <Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.054.001.08"><BkToCstmrDbtCdtNtfctn>
              <GrpHdr><MsgId>1</MsgId></GrpHdr>
              <Ntfctn><Acct><Id><IBAN>NO9386011117947</IBAN></Id></Acct>
                <TxsSummry><TtlNtries><NbOfNtries>3</NbOfNtries></TtlNtries><TtlCdtNtries><Sum>1457.5</Sum></TtlCdtNtries></TxsSummry>
                <Ntry><Amt Ccy="NOK">1450.50</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts>
                  <BookgDt><DtTm>2027-03-15T23:30:00+01:00</DtTm></BookgDt><AcctSvcrRef>lump</AcctSvcrRef>
                  <NtryDtls><Btch><NbOfTxs>3</NbOfTxs></Btch>
                    <TxDtls><Refs><AcctSvcrRef>own</AcctSvcrRef></Refs><Amt Ccy="NOK">1000</Amt>
                      <RmtInf><Strd><CdtrRefInf><Tp><CdOrPrtry><Cd>SCOR</Cd></CdOrPrtry></Tp><Ref> 00117 </Ref></CdtrRefInf></Strd></RmtInf></TxDtls>
                    <TxDtls><Amt Ccy="NOK">450.00</Amt><RmtInf>
                      <Strd><RfrdDocAmt><RmtdAmt Ccy="NOK">400.00</RmtdAmt></RfrdDocAmt><CdtrRefInf><Ref>125</Ref></CdtrRefInf></Strd>
                      <Strd><RfrdDocAmt><RmtdAmt Ccy="NOK">50.00</RmtdAmt></RfrdDocAmt><CdtrRefInf><Ref>133</Ref></CdtrRefInf></Strd></RmtInf></TxDtls>
                    <TxDtls><Amt Ccy="NOK">0.5</Amt><RmtInf><Ustrd>Trening på Sørøya</Ustrd></RmtInf></TxDtls>
                  </NtryDtls></Ntry>
                <Ntry><Amt Ccy="NOK">7.00</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts><Cd>PDNG</Cd></Sts></Ntry>
                <Ntry><Amt Ccy="NOK">30.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><RvslInd>true</RvslInd><Sts><Cd>BOOK</Cd></Sts>
                  <BookgDt><Dt>2027-03-16</Dt></BookgDt>
                  <NtryDtls><TxDtls><RmtInf><Strd><CdtrRefInf><Ref>141</Ref></CdtrRefInf></Strd></RmtInf></TxDtls></NtryDtls></Ntry>
              </Ntfctn>
            </BkToCstmrDbtCdtNtfctn></Document>""";

    private static BankFile read(String xml) {
        return BankFile.read(xml.getBytes(UTF_8));
    }

    private static List<String> payments(String xml) {
        return read(xml).transfers().stream()
                .map(one -> String.join(
                        "|",
                        one.amount().toString(),
                        one.day().toString(),
                        one.kid(),
                        one.reference(),
                        one.mark().name()))
                .toList();
    }

    @Test
    void eachBookedTransactionIsAPaymentAndOneForSeveralInvoicesIsSplit() {
        assertThat(read(V08).transfers()).map(Transfer::account).containsOnly("86011117947");
        assertThat(payments(V08))
                .containsExactly(
                        "1000.00 NOK|2027-03-15|117|own|NONE",
                        "400.00 NOK|2027-03-15|125|lump|NONE",
                        "50.00 NOK|2027-03-15|133|lump|NONE",
                        "0.50 NOK|2027-03-15||lump|NONE",
                        "-30.00 NOK|2027-03-16|141||REVERSAL");
    }

    @Test
    void aTransactionWhosePartsDoNotAddUpHasNoKidButKeepsItsNumbers() {
        Transfer whole = read(V08.replace("400.00", "300.00")).transfers().get(1);

        assertThat(List.of(whole.amount().minor(), whole.kid(), whole.numbers()))
                .containsExactly(45_000L, "", List.of("125", "133"));
    }

    @Test
    void anEntryThatCannotAddUpForAnotherCurrencyOrAChargeIsOnePayment() {
        String inEuro = "<Amt Ccy=\"EUR\">90</Amt>";
        String inKroner = "<Amt Ccy=\"NOK\">1000</Amt>";

        assertThat(List.of(V08.replace(inKroner, inEuro), V08.replace(inKroner, "<Amt Ccy=\"NOK\">1050</Amt><Chrgs/>")))
                .allSatisfy(xml -> assertThat(payments(xml))
                        .startsWith("1450.50 NOK|2027-03-15||lump|NONE")
                        .hasSize(2));
        assertThat(payments(
                        V08.replace(inKroner, inEuro + "<AmtDtls><CntrValAmt>" + inKroner + "</CntrValAmt></AmtDtls>")))
                .isEqualTo(payments(V08));
    }

    @Test
    void anEntryThatComesTwiceWithTheBanksReferenceIsMarked() {
        String twice = V08.replaceFirst("<TxsSummry>.*", "").replaceFirst("(?s)<Ntry>.*?</Ntry>", "$0$0");

        assertThat(payments(twice))
                .filteredOn(payment -> payment.endsWith("REPEAT"))
                .hasSize(4);
    }

    @Test
    void theFileIsTheSameInVersion02AndHoweverItWasSaved() {
        String v02 = V08.replace("001.08", "001.02")
                .replaceAll("<Sts><Cd>(\\w+)</Cd>", "<Sts>$1")
                .replaceAll("(<TxDtls>|</Refs>)(<Amt .*?</Amt>)", "$1<AmtDtls><TxAmt>$2</TxAmt></AmtDtls>")
                .replace("<IBAN>NO9386011117947</IBAN>", "<Othr><Id>8601.11.17947</Id></Othr>");

        assertThat(Stream.of(
                        v02.getBytes(UTF_8),
                        ("\r\n " + V08).getBytes(UTF_8),
                        V08.replaceAll("<(/?)(\\w)", "<$1c:$2")
                                .replace("xmlns", "xmlns:c")
                                .getBytes(UTF_8),
                        ("\uFEFF" + V08.replace("\n", "\r\n")).getBytes(UTF_8),
                        V08.replace("UTF-8", "ISO-8859-1").getBytes(ISO_8859_1),
                        V08.replace("UTF-8", "UTF-16").getBytes(UTF_16)))
                .map(bytes -> BankFile.read(bytes).digest())
                .containsOnly(read(V08).digest());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            >1000<        | >1001<        | Ntry[1]/Amt states 1450.50 NOK, but the entry's transactions come to 1451.50 NOK
            <NbOfTxs>3    | <NbOfTxs>4    | Btch/NbOfTxs states 4, but the file has 3
            </Btch>       | <TtlAmt Ccy="NOK">9</TtlAmt></Btch> | Btch/TtlAmt states 9, but the file has 1450.50
            <NbOfNtries>3 | <NbOfNtries>2 | TtlNtries/NbOfNtries states 2, but the file has 3
            1457.5        | 1457.4        | TtlCdtNtries/Sum states 1457.4, but the file has 1457.50
            >1000<        | >1.000,00<    | TxDtls[1]/Amt must be a number such as 1450.00
            >0.5<         | >0.505<       | TxDtls[3]/Amt is 0.505, which is too large or has more decimals than NOK
            2027-03-16    | 16.03.2027    | Ntry[3]/BookgDt/Dt must be a date
            PDNG          | BOKED         | Ntry[2]/Sts/Cd must be one of BOOK
            camt.054      | camt.053      | Document is in camt.053.001.08
            </Document>   | </Docu        | Line 21 is not XML
            <Document     | <!DOCTYPE d [<!ENTITY e "x">]><Document | DOCTYPE is disallowed
            """)
    void aFileThatIsWrongIsRefusedWithItsElementOrLine(String right, String wrong, String refusal) {
        assertThatThrownBy(() -> read(V08.replace(right, wrong)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(refusal);
    }

    @Test
    void nestingPastTheLimitIsRefused() {
        assertThatThrownBy(() -> read("<a>".repeat(100_000)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("limit \"50\"");
    }
}
