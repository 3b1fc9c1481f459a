package no.hendelse.catalog;

import java.util.Locale;

/** The check digits of Norwegian numbers. Each method takes the digits before the check digit. */
public final class CheckDigits {
    private CheckDigits() {}

    /** Luhn's algorithm. */
    public static char mod10(String digits) {
        int sum = 0;
        for (int i = 0; i < digits.length(); i++) {
            int product = fromRight(digits, i) * (2 - i % 2);
            sum += product / 10 + product % 10;
        }
        return Character.forDigit(Math.floorMod(-sum, 10), 10);
    }

    /** A hyphen if no digit fits. */
    public static char mod11(String digits) {
        int sum = 0;
        for (int i = 0; i < digits.length(); i++) {
            sum += fromRight(digits, i) * (2 + i % 6);
        }
        return "0123456789-".charAt(Math.floorMod(-sum, 11));
    }

    /** Whether a whole number ends in its right MOD11 digit. */
    public static boolean passesMod11(String number) {
        int last = number.length() - 1;
        return mod11(number.substring(0, last)) == number.charAt(last);
    }

    /** A number without the spaces, dots and dashes that people group its digits with. */
    public static String ungrouped(String typed) {
        return typed.replaceAll("[\\s\\p{Z}\\p{Cf}\\p{Pd}.]", "").toUpperCase(Locale.ROOT);
    }

    private static int fromRight(String digits, int place) {
        return digits.charAt(digits.length() - 1 - place) - '0';
    }
}
