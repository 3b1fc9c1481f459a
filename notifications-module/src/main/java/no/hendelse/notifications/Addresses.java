package no.hendelse.notifications;

import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.net.IDN;
import no.hendelse.http.Domains;

/** Mail addresses as SMTP needs them. A mail goes to exactly its address, or to nobody. */
final class Addresses {
    private Addresses() {}

    /** With its domain in punycode. The exception's message says what is wrong, and does not quote the address. */
    static InternetAddress parse(String typed) throws AddressException {
        int at = typed.lastIndexOf('@') + 1;
        String domain = typed.substring(at);
        if (!Domains.isSafeToConvert(domain)) {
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
