package no.hendelse.webapp.login;

/** Why single sign-on let nobody in, in words for the login page. */
final class SignOnRefusal extends Exception {
    private static final long serialVersionUID = 1L;

    private final int status;

    SignOnRefusal(int status, String message) {
        super(message);
        this.status = status;
    }

    int status() {
        return status;
    }
}
