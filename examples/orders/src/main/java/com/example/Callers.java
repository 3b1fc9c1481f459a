package com.example;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Optional;
import no.hendelse.bus.EventContext;

@ApplicationScoped
class Callers implements EventContext<Caller> {
    @Inject
    CurrentCaller current;

    @Override
    public Optional<Caller> capture() {
        return current.get();
    }

    @Override
    public AutoCloseable restore(Caller caller) {
        Caller before = current.get().orElse(null);
        current.set(caller);
        return () -> current.set(before);
    }
}
