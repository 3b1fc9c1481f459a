package no.hendelse.invoicing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.catalog.Buyer;
import no.hendelse.catalog.Limits;
import org.junit.jupiter.api.Test;

class BillTest {
    private static Item item(long amount, String vat) {
        return new Item(
                UUID.randomUUID(),
                "hall",
                Instant.EPOCH,
                Instant.EPOCH,
                amount,
                vat,
                new Buyer("Club", "987654325", "7", null));
    }

    @Test
    void vatIsRoundedForTheSubtotalAndNotForEachLine() {
        Bill bill = Bill.of(Stream.generate(() -> item(10_002, "25")).limit(5).toList(), List.of(), true);

        assertThat(bill.subtotals()).containsExactly(new Bill.Subtotal(Vat.STANDARD, 40_008, 50_010));
        assertThat(bill.lines()).map(Bill.Line::net).containsExactly(8002L, 8001L, 8002L, 8001L, 8002L);
    }

    @Test
    void creditNotesInAnyOrderGiveBackExactlyTheInvoicesSums() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<Item> left = random.longs(random.nextInt(1, 40), 1, round % 2 == 0 ? 50 : Limits.MOST_MONEY)
                    .mapToObj(
                            amount -> item(amount, List.of("25", "12", "exempt").get(random.nextInt(3))))
                    .toList();
            Bill invoice = Bill.of(left, List.of(), true);
            assertThat(invoice.gross())
                    .isEqualTo(left.stream().mapToLong(Item::amount).sum());
            assertThat(invoice.subtotals())
                    .allSatisfy(sum -> assertThat(100 * sum.tax() - sum.net() * sum.vat().percent)
                            .isBetween(-56L, 56L));
            long tax = 0;
            while (!left.isEmpty()) {
                int cancelled = random.nextInt(left.size()) + 1;
                Bill credit = Bill.of(left.subList(0, cancelled), left.subList(cancelled, left.size()), true);
                assertThat(credit.lines())
                        .allMatch(line ->
                                line.net() >= 0 && line.net() <= line.item().amount());
                tax += credit.tax();
                left = left.subList(cancelled, left.size());
            }
            assertThat(tax).isEqualTo(invoice.tax());
        }
    }
}
