package no.hendelse.bus.internal.catalog;

import java.lang.reflect.Method;

/** Something wrong in the host's topics or subscribers. Its message names the class and says what to change. */
public final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Mistake(String message) {
        super(message);
    }

    Mistake(Class<?> where, String complaint) {
        this(where.getName() + " " + complaint);
    }

    Mistake(Method where, String complaint) {
        this(where.getDeclaringClass().getName() + "." + where.getName() + " " + complaint);
    }
}
