package no.hendelse.launcher.demo;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes the files in which a bank reports payments to one account. */
public final class BankFiles {
    /** An amount is in øre, and negative if it went out of the account. */
    public record Payment(String kid, long amount) {}

    private BankFiles() {}

    /** camt.054 in version 02, with an entry for each payment. */
    public static String camt(String fileId, String account, LocalDate day, List<Payment> payments) {
        String entries = payments.stream()
                .map(payment -> """
                        <Ntry><Amt Ccy="NOK">%1$s</Amt><CdtDbtInd>%2$s</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>%3$s</Dt></BookgDt>
                          <NtryDtls><TxDtls><AmtDtls><TxAmt><Amt Ccy="NOK">%1$s</Amt></TxAmt></AmtDtls>
                            <RmtInf><Strd><CdtrRefInf><Ref>%4$s</Ref></CdtrRefInf></Strd></RmtInf></TxDtls></NtryDtls></Ntry>
                        """.formatted(
                                BigDecimal.valueOf(Math.abs(payment.amount()), 2),
                                payment.amount() < 0 ? "DBIT" : "CRDT",
                                day,
                                payment.kid()))
                .collect(Collectors.joining());
        return """
                <?xml version="1.0" encoding="UTF-8"?>
                <Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.054.001.02"><BkToCstmrDbtCdtNtfctn>
                <GrpHdr><MsgId>%s</MsgId></GrpHdr><Ntfctn><Acct><Id><Othr><Id>%s</Id></Othr></Id></Acct>
                %s</Ntfctn></BkToCstmrDbtCdtNtfctn></Document>
                """.formatted(fileId, account, entries);
    }

    /** OCR giro, with one assignment. */
    public static String ocr(int transmission, String account, LocalDate day, List<Payment> payments) {
        List<String> lines = new ArrayList<>();
        lines.add(line("NY00001000008080%07d00012345", transmission));
        lines.add(line("NY090020000123456%07d%s", transmission, account));
        for (int i = 1; i <= payments.size(); i++) {
            Payment payment = payments.get(i - 1);
            lines.add(line(
                    "NY091330%07d%td%<tm%<ty0001100000%s%017d%25s",
                    i, day, payment.amount() < 0 ? "-" : "0", Math.abs(payment.amount()), payment.kid()));
            lines.add(line("NY091331%07d0000000000%09d", i, i));
        }
        long sum = Math.abs(payments.stream().mapToLong(Payment::amount).sum());
        lines.add(line("NY090088%08d%08d%017d", payments.size(), lines.size(), sum));
        lines.add(line("NY000089%08d%08d%017d", payments.size(), lines.size() + 1, sum));
        return String.join("\n", lines) + "\n";
    }

    private static String line(String format, Object... values) {
        String start = String.format(Locale.ROOT, format, values);
        return start + "0".repeat(80 - start.length());
    }
}
