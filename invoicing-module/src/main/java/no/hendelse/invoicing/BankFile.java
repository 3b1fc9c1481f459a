package no.hendelse.invoicing;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.Money;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * What a camt.054 or OCR giro file says.
 *
 * @param name the bank's ids for the file
 */
record BankFile(String name, List<Transfer> transfers) {
    /** Throws {@link IllegalArgumentException}, with the line or the element that is wrong. */
    static BankFile read(byte[] bytes) {
        String text = textOf(bytes).stripLeading();
        if (text.startsWith("<")) {
            // XML allows nothing before its declaration, but a pasted file often begins with a blank line.
            int start = 0;
            while (Character.isWhitespace(bytes[start])) {
                start++;
            }
            return Camt.read(Arrays.copyOfRange(bytes, start, bytes.length));
        }
        if (text.startsWith("NY")) {
            return OcrGiro.read(textOf(bytes));
        }
        throw new IllegalArgumentException(
                text.isEmpty()
                        ? "The file is empty"
                        : "The file is neither camt.054, which is XML, nor OCR giro, whose first line begins with NY. Send the file itself as the body");
    }

    /** OCR giro is Latin-1, unless an editor has saved it with a byte order mark. */
    private static String textOf(byte[] bytes) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            Charset charset = Charset.forName(requireNonNullElse(in.getBOMCharsetName(), "ISO-8859-1"));
            return new String(in.readAllBytes(), charset);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same for the same file, however it was saved. The payers' messages are left out, since an encoding can change them. */
    UUID digest() {
        List<List<Object>> payments = transfers.stream()
                .map(one -> List.<Object>of(one.account(), one.amount(), one.day(), one.kid(), one.reference()))
                .toList();
        return UUID.nameUUIDFromBytes(Json.MAPPER.writeValueAsBytes(List.of(name, payments)));
    }

    /** By currency, what came in less what went out. */
    Map<String, Long> totals() {
        return transfers.stream()
                .map(Transfer::amount)
                .collect(Collectors.toMap(Money::currency, Money::minor, Long::sum, TreeMap::new));
    }
}
