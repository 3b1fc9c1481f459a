package no.hendelse.invoicing;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import no.hendelse.bus.Personal;
import no.hendelse.catalog.Address;
import no.hendelse.catalog.Billing;
import no.hendelse.catalog.Buyer;
import org.jspecify.annotations.Nullable;

/** Writes a document as EHF Billing 3.0, which is Peppol BIS Billing 3.0 in UBL 2.1. UBL's schema fixes the order of the elements. */
final class Ehf {
    private static final Map<String, String> ORGANISATION_NUMBER = Map.of("schemeID", "0192");
    private static final Map<String, String> ONE_SERVICE = Map.of("unitCode", "E48");
    private static final String BANK_TRANSFER = "30";
    private static final String INVOICED_OBJECT = "130";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd.MM.uuuu HH:mm", Locale.ROOT);

    private final Document document;
    private final ZoneId zone;
    private final Ubl ubl;

    private Ehf(Document document, ZoneId zone, Ubl ubl) {
        this.document = document;
        this.zone = zone;
        this.ubl = ubl;
    }

    /** The bookings' times are given in this zone. */
    static byte[] write(Document document, ZoneId zone) {
        return Ubl.document(isInvoice(document) ? "Invoice" : "CreditNote", ubl -> new Ehf(document, zone, ubl).all());
    }

    private static boolean isInvoice(Document document) {
        return document.purpose() instanceof Document.Demand;
    }

    private void all() {
        header();
        SellerParty seller = document.seller();
        Buyer buyer = document.buyer();
        party(
                "AccountingSupplierParty",
                seller.name(),
                seller.organisationNumber(),
                seller.address(),
                this::registrations);
        party("AccountingCustomerParty", buyer.name(), buyer.organisationNumber(), buyer.address(), () -> {});
        if (document.purpose() instanceof Document.Demand demand) {
            ubl.group("PaymentMeans", () -> {
                ubl.value("PaymentMeansCode", BANK_TRANSFER);
                ubl.value("PaymentID", demand.kid());
                ubl.group("PayeeFinancialAccount", () -> ubl.value("ID", seller.account()));
            });
        }
        totals(document.bill());
        List<Bill.Line> lines = document.bill().lines();
        for (int i = 0; i < lines.size(); i++) {
            line(i + 1, lines.get(i));
        }
    }

    private void header() {
        ubl.value("CustomizationID", "urn:cen.eu:en16931:2017#compliant#urn:fdc:peppol.eu:2017:poacc:billing:3.0");
        ubl.value("ProfileID", "urn:fdc:peppol.eu:2017:poacc:billing:01:1.0");
        ubl.value("ID", document.number());
        ubl.value("IssueDate", document.issueDate());
        if (document.purpose() instanceof Document.Demand demand) {
            ubl.value("DueDate", demand.dueDate());
            ubl.value("InvoiceTypeCode", 380);
        } else {
            ubl.value("CreditNoteTypeCode", 381);
        }
        ubl.value("DocumentCurrencyCode", Billing.CURRENCY);
        ubl.value("BuyerReference", document.buyer().reference());
        List<Item> items = document.bill().lines().stream().map(Bill.Line::item).toList();
        period(
                items.stream().map(Item::start).min(Instant::compareTo).orElseThrow(),
                items.stream().map(Item::end).max(Instant::compareTo).orElseThrow());
        if (document.purpose() instanceof Document.Correction corrected) {
            ubl.group(
                    "BillingReference",
                    () -> ubl.group("InvoiceDocumentReference", () -> {
                        ubl.value("ID", corrected.number());
                        ubl.value("IssueDate", corrected.issueDate());
                    }));
        }
    }

    /** A booking that ends at midnight has none of the next day. */
    private void period(Instant start, Instant end) {
        ubl.group("InvoicePeriod", () -> {
            ubl.value("StartDate", LocalDate.ofInstant(start, zone));
            ubl.value("EndDate", LocalDate.ofInstant(end.minusNanos(1), zone));
        });
    }

    private void party(String role, String name, String number, @Nullable Address address, Runnable registrations) {
        ubl.group(
                role,
                () -> ubl.group("Party", () -> {
                    ubl.value("EndpointID", ORGANISATION_NUMBER, number);
                    ubl.group("PostalAddress", () -> {
                        if (address != null) {
                            ubl.value("StreetName", address.street());
                            ubl.value("CityName", address.city());
                            ubl.value("PostalZone", address.postalCode());
                        }
                        ubl.group("Country", () -> ubl.value("IdentificationCode", "NO"));
                    });
                    registrations.run();
                    ubl.group("PartyLegalEntity", () -> {
                        ubl.value("RegistrationName", name);
                        ubl.value("CompanyID", ORGANISATION_NUMBER, number);
                    });
                }));
    }

    private void registrations() {
        if (document.seller().vatRegistered()) {
            registration("NO" + document.seller().organisationNumber() + "MVA", "VAT");
        }
        if (document.seller().inBusinessRegister()) {
            registration("Foretaksregisteret", "TAX");
        }
    }

    private void registration(String id, String scheme) {
        ubl.group("PartyTaxScheme", () -> {
            ubl.value("CompanyID", id);
            ubl.group("TaxScheme", () -> ubl.value("ID", scheme));
        });
    }

    private void totals(Bill bill) {
        ubl.group("TaxTotal", () -> {
            ubl.amount("TaxAmount", bill.tax());
            bill.subtotals()
                    .forEach(subtotal -> ubl.group("TaxSubtotal", () -> {
                        ubl.amount("TaxableAmount", subtotal.net());
                        ubl.amount("TaxAmount", subtotal.tax());
                        category("TaxCategory", subtotal.vat(), subtotal.vat().exemption);
                    }));
        });
        ubl.group("LegalMonetaryTotal", () -> {
            ubl.amount("LineExtensionAmount", bill.gross() - bill.tax());
            ubl.amount("TaxExclusiveAmount", bill.gross() - bill.tax());
            ubl.amount("TaxInclusiveAmount", bill.gross());
            ubl.amount("PayableAmount", bill.gross());
        });
    }

    private void category(String name, Vat vat, String exemption) {
        ubl.group(name, () -> {
            ubl.value("ID", vat.category);
            if (vat != Vat.UNREGISTERED) {
                ubl.value("Percent", vat.percent);
            }
            if (!exemption.isEmpty()) {
                ubl.value("TaxExemptionReason", exemption);
            }
            ubl.group("TaxScheme", () -> ubl.value("ID", "VAT"));
        });
    }

    private void line(int number, Bill.Line line) {
        Item item = line.item();
        ubl.group(isInvoice(document) ? "InvoiceLine" : "CreditNoteLine", () -> {
            ubl.value("ID", number);
            if (!List.of(document.buyer().reference(), Personal.ERASED)
                    .contains(item.buyer().reference())) {
                ubl.value("Note", "Deres referanse: " + item.buyer().reference());
            }
            ubl.value(isInvoice(document) ? "InvoicedQuantity" : "CreditedQuantity", ONE_SERVICE, 1);
            ubl.amount("LineExtensionAmount", line.net());
            period(item.start(), item.end());
            ubl.group("DocumentReference", () -> {
                ubl.value("ID", item.bookingId());
                ubl.value("DocumentTypeCode", INVOICED_OBJECT);
            });
            ubl.group("Item", () -> {
                ubl.value(
                        "Description",
                        "Tid: " + TIME.format(item.start().atZone(zone)) + " til "
                                + TIME.format(item.end().atZone(zone)) + ". Sted: " + item.resourceId());
                ubl.value("Name", "Leie av " + item.resourceId());
                category("ClassifiedTaxCategory", line.vat(), "");
            });
            ubl.group("Price", () -> ubl.amount("PriceAmount", line.net()));
        });
    }
}
