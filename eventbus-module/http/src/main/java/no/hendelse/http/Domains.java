package no.hendelse.http;

import java.net.IDN;
import java.util.regex.Pattern;

/** International domain names. */
public final class Domains {
    /** Java's IDN follows the standard of 2003, which turns these into others, and so a domain into someone else's. */
    private static final Pattern CHANGED_BY_JAVA = Pattern.compile("[ßẞς\u200C\u200D]");

    private Domains() {}

    /** Whether {@link IDN#toASCII} gives the name that a browser would. */
    public static boolean isSafeToConvert(String domain) {
        return !CHANGED_BY_JAVA.matcher(domain).find();
    }
}
