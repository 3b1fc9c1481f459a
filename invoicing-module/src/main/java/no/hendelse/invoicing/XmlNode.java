package no.hendelse.invoicing;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a bank's XML file, which knows its own path for refusals. Children are found by their local names. */
record XmlNode(Element element, String path) {
    private static final int MOST_DEPTH = 50;

    /** Reads with DTDs off. Throws {@link IllegalArgumentException}. */
    static XmlNode parse(byte[] bytes) {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", MOST_DEPTH);
            DocumentBuilder builder = factory.newDocumentBuilder();
            // The default handler would also print each error.
            builder.setErrorHandler(new DefaultHandler());
            Element root = builder.parse(new ByteArrayInputStream(bytes)).getDocumentElement();
            return new XmlNode(root, root.getLocalName());
        } catch (SAXParseException e) {
            throw new IllegalArgumentException(
                    "Line " + e.getLineNumber() + " is not XML that can be read: " + e.getMessage(), e);
        } catch (SAXException | IOException e) {
            throw new IllegalArgumentException("The file is not XML that can be read: " + e, e);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The elements at a path such as {@code NtryDtls/TxDtls}. */
    List<XmlNode> all(String steps) {
        List<XmlNode> found = List.of(this);
        for (String name : steps.split("/", -1)) {
            found = found.stream().flatMap(node -> node.children(name).stream()).toList();
        }
        return found;
    }

    private List<XmlNode> children(String name) {
        List<Element> named = Stream.iterate(element.getFirstChild(), Objects::nonNull, Node::getNextSibling)
                .filter(child -> child instanceof Element && name.equals(child.getLocalName()))
                .map(Element.class::cast)
                .toList();
        return IntStream.range(0, named.size())
                .mapToObj(i ->
                        new XmlNode(named.get(i), path + "/" + name + (named.size() == 1 ? "" : "[" + (i + 1) + "]")))
                .toList();
    }

    /** The first element at the first of these paths that has any. */
    Optional<XmlNode> first(String... paths) {
        return Stream.of(paths).flatMap(steps -> all(steps).stream()).findFirst();
    }

    XmlNode require(String... paths) {
        return first(paths).orElseThrow(() -> refusal("has no " + String.join(" or ", paths)));
    }

    /** Empty if there is no such element. */
    String textAt(String... paths) {
        return first(paths).map(XmlNode::text).orElse("");
    }

    String text() {
        String text = element.getTextContent().strip();
        if (text.length() > 140) {
            throw refusal("is longer than the limit of 140 characters");
        }
        return text;
    }

    IllegalArgumentException refusal(String complaint) {
        return new IllegalArgumentException(path + " " + complaint);
    }
}
