package no.hendelse.invoicing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringWriter;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import no.hendelse.catalog.Billing;
import no.hendelse.catalog.Money;

/** Writes the elements of a UBL document, one on each line. */
final class Ubl {
    private static final String NAMESPACES = "urn:oasis:names:specification:ubl:schema:xsd:";
    private static final String GROUPS = NAMESPACES + "CommonAggregateComponents-2";
    private static final String VALUES = NAMESPACES + "CommonBasicComponents-2";

    /** What XML cannot hold, and the line breaks that a reader would not show. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]");

    private final XMLStreamWriter xml;

    private interface Step {
        void run() throws XMLStreamException;
    }

    private Ubl(XMLStreamWriter xml) {
        this.xml = xml;
    }

    /** The root is {@code Invoice} or {@code CreditNote}. */
    static byte[] document(String root, Consumer<Ubl> content) {
        StringWriter out = new StringWriter();
        write(() -> {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement(root);
            xml.writeDefaultNamespace(NAMESPACES + root + "-2");
            xml.writeNamespace("cac", GROUPS);
            xml.writeNamespace("cbc", VALUES);
            xml.writeCharacters("\n");
            content.accept(new Ubl(xml));
            xml.writeEndDocument();
            xml.close();
        });
        return out.append('\n').toString().getBytes(UTF_8);
    }

    void group(String name, Runnable content) {
        write(() -> {
            xml.writeStartElement("cac", name, GROUPS);
            xml.writeCharacters("\n");
            content.run();
            end();
        });
    }

    void value(String name, Object value) {
        value(name, Map.of(), value);
    }

    void value(String name, Map<String, String> attributes, Object value) {
        write(() -> {
            xml.writeStartElement("cbc", name, VALUES);
            for (Map.Entry<String, String> attribute : attributes.entrySet()) {
                xml.writeAttribute(attribute.getKey(), attribute.getValue());
            }
            xml.writeCharacters(UNPRINTABLE.matcher(value.toString()).replaceAll(" "));
            end();
        });
    }

    void amount(String name, long minor) {
        value(
                name,
                Map.of("currencyID", Billing.CURRENCY),
                new Money(minor, Billing.CURRENCY).major().toPlainString());
    }

    private void end() throws XMLStreamException {
        xml.writeEndElement();
        xml.writeCharacters("\n");
    }

    private static void write(Step step) {
        try {
            step.run();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }
}
