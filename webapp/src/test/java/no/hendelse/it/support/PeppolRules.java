package no.hendelse.it.support;

import com.helger.ubl21.UBL21Marshaller;
import com.helger.xml.schema.XMLSchemaCache;
import java.io.IOException;
import java.io.StringReader;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmDestination;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XsltCompiler;
import net.sf.saxon.s9api.XsltExecutable;
import org.xml.sax.SAXException;

/** UBL 2.1's schemas, and the two Schematron rule sets that every Peppol access point applies. */
public final class PeppolRules {
    private static final Processor SAXON = new Processor(false);
    private static final List<XsltExecutable> RULE_SETS =
            Stream.of("CEN", "PEPPOL").map(PeppolRules::compile).toList();

    private PeppolRules() {}

    private static XsltExecutable compile(String owner) {
        URL rules = PeppolRules.class.getResource(
                "/external/schematron/openpeppol/2026.5/xslt/" + owner + "-EN16931-UBL.xslt");
        XsltCompiler compiler = SAXON.newXsltCompiler();
        compiler.setErrorList(new ArrayList<>());
        try {
            return compiler.compile(new StreamSource(rules.toString()));
        } catch (SaxonApiException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The fatal errors, each with its rule's id. A document that breaks the schema throws. */
    public static List<String> fatalErrors(String xml) throws IOException, SAXException, SaxonApiException {
        Schema schema = XMLSchemaCache.getInstance()
                .getSchema(
                        xml.contains("<CreditNote")
                                ? UBL21Marshaller.getAllCreditNoteXSDs()
                                : UBL21Marshaller.getAllInvoiceXSDs());
        schema.newValidator().validate(new StreamSource(new StringReader(xml)));
        List<String> errors = new ArrayList<>();
        for (XsltExecutable rules : RULE_SETS) {
            XdmDestination report = new XdmDestination();
            rules.load30().transform(new StreamSource(new StringReader(xml)), report);
            SAXON.newXPathCompiler()
                    .evaluate(
                            "//*:failed-assert[@flag = 'fatal']/concat(@id, ': ', normalize-space())",
                            report.getXdmNode())
                    .forEach(error -> errors.add(error.getStringValue()));
        }
        return errors;
    }

    /** What an XPath finds in a document, such as {@code //*:BuyerReference}. */
    public static List<String> values(String xml, String path) throws SaxonApiException {
        return SAXON
                .newXPathCompiler()
                .evaluate(path, SAXON.newDocumentBuilder().build(new StreamSource(new StringReader(xml))))
                .stream()
                .map(XdmItem::getStringValue)
                .toList();
    }
}
