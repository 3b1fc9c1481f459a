package no.hendelse.bus.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Command;
import com.rabbitmq.client.TrafficListener;
import no.hendelse.bus.bridge.Transport;

/**
 * Stops a connection's reading thread while the messages in memory are over their limit, which RabbitMQ's prefetch cannot
 * do. The connection then reads no answer either, so it must not be asked anything.
 */
final class ByteLimit implements TrafficListener {
    private long bytes;
    private boolean lifted;

    @Override
    public synchronized void read(Command command) {
        if (command.getMethod() instanceof AMQP.Basic.Deliver) {
            try {
                while (bytes >= Transport.Receiver.MOST_BYTES && !lifted) {
                    wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            bytes += command.getContentBody().length;
        }
    }

    @Override
    public void write(Command command) {}

    synchronized void free(long stored) {
        bytes -= stored;
        notifyAll();
    }

    /** So that the connection can close. */
    synchronized void lift() {
        lifted = true;
        notifyAll();
    }
}
