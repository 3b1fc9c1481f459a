package no.hendelse.bus.internal.threads;

import java.util.concurrent.Semaphore;

/** A loop that works once at its start and once for each tick of the timer. Ticks that come meanwhile count as one. */
public abstract class TickLoop extends Loop {
    private final Semaphore ticks = new Semaphore(1);

    protected abstract void work() throws InterruptedException;

    public final void tick() {
        ticks.release();
    }

    @Override
    public final void stop() {
        super.stop();
        tick();
    }

    @Override
    protected final void step() throws InterruptedException {
        ticks.acquire();
        ticks.drainPermits();
        if (isRunning()) {
            work();
        }
    }
}
