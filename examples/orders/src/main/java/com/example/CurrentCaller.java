package com.example;

import jakarta.enterprise.context.RequestScoped;
import java.util.Optional;

/** Who is asking. A filter sets it for a request, and the bus for a handler. */
@RequestScoped
class CurrentCaller {
    private Caller caller;

    Optional<Caller> get() {
        return Optional.ofNullable(caller);
    }

    void set(Caller caller) {
        this.caller = caller;
    }
}
