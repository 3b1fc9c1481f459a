package no.hendelse.notifications;

import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.net.IDN;
import java.util.regex.Pattern;

/** Mail addresses as SMTP needs them. A mail goes to exactly its address, or to nobody. */
final class Addresses {
    /** Java's IDN follows the standard of 2003, which turns these into others, and so a domain into someone else's. */
    private static final Pattern CHANGED_BY_JAVA = Pattern.compile("[ßẞς\u200C\u200D]");

    private Addresses() {}

    /** With its domain in punycode. The exception's message says what is wrong, and does not quote the address. */
    static InternetAddress parse(String typed) throws AddressException {
        int at = typed.lastIndexOf('@') + 1;
        String domain = typed.substring(at);
        if (CHANGED_BY_JAVA.matcher(domain).find()) {
            throw new AddressException("its domain has a letter, such as ß, that must be given in its xn-- form");
        }
        InternetAddress address = new InternetAddress();
        try {
            address.setAddress(typed.substring(0, at)
                    + (isAscii(domain) ? domain : IDN.toASCII(domain, IDN.USE_STD3_ASCII_RULES)));
            address.validate();
        } catch (IllegalArgumentException | AddressException e) {
            throw new AddressException("it is not of the form name@example.com");
        }
        if (address.isGroup()) {
            throw new AddressException("it names a group");
        }
        return address;
    }

    static boolean isAscii(String text) {
        return text.chars().allMatch(letter -> letter < 128);
    }
}
