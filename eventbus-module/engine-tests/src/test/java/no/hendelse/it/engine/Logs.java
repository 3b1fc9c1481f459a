package no.hendelse.it.engine;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Records the bus's warnings and errors until it is closed. */
public final class Logs extends Handler implements AutoCloseable {
    private final Logger bus = Logger.getLogger("no.hendelse");
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    public Logs() {
        bus.addHandler(this);
    }

    public List<String> warnings() {
        return warnings;
    }

    @Override
    public void publish(LogRecord line) {
        if (line.getLevel().intValue() >= Level.WARNING.intValue()) {
            warnings.add(line.getMessage());
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        bus.removeHandler(this);
    }
}
