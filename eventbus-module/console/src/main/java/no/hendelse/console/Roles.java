package no.hendelse.console;

/** The roles that the console asks the host's login for. Without one, nothing is shown. */
public final class Roles {
    /** May look, with personal data masked. */
    public static final String VIEWER = "hendelse-viewer";

    /** May also change things, reveal personal data and make tokens. */
    public static final String OPERATOR = "hendelse-operator";

    private Roles() {}
}
