package no.hendelse.invoicing;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The sums of a document. VAT is rounded once for each treatment, and the total is exactly what the bookings cost.
 *
 * @param subtotals one for each treatment that a line has
 */
record Bill(List<Line> lines, List<Subtotal> subtotals) {
    record Line(Item item, Vat vat, long net) {}

    record Subtotal(Vat vat, long net, long gross) {
        long tax() {
            return gross - net;
        }
    }

    /**
     * Each line's net amount is what it adds to the rounded net of the running sum, so the lines add up to their subtotal.
     *
     * @param staying for a credit note, the invoice's items that stay uncredited. The running sum begins with them, so all of an
     *     invoice's credit notes together give back exactly its VAT
     */
    static Bill of(List<Item> items, List<Item> staying, boolean sellerIsRegistered) {
        Map<Vat, Long> running = new EnumMap<>(Vat.class);
        staying.forEach(item -> running.merge(Vat.of(item.vat(), sellerIsRegistered), item.amount(), Math::addExact));
        Map<Vat, Subtotal> subtotals = new EnumMap<>(Vat.class);
        List<Line> lines = new ArrayList<>();
        for (Item item : items) {
            Vat vat = Vat.of(item.vat(), sellerIsRegistered);
            long sum = running.merge(vat, item.amount(), Math::addExact);
            long net = vat.net(sum) - vat.net(sum - item.amount());
            lines.add(new Line(item, vat, net));
            subtotals.merge(
                    vat,
                    new Subtotal(vat, net, item.amount()),
                    (one, other) -> new Subtotal(vat, one.net() + other.net(), one.gross() + other.gross()));
        }
        return new Bill(lines, List.copyOf(subtotals.values()));
    }

    long gross() {
        return subtotals.stream().mapToLong(Subtotal::gross).reduce(0, Math::addExact);
    }

    long tax() {
        return subtotals.stream().mapToLong(Subtotal::tax).sum();
    }
}
