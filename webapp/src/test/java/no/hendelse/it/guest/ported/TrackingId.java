package no.hendelse.it.guest.ported;

/** A value object with a getter by another name. */
public final class TrackingId {
    private final String id;

    public TrackingId(String id) {
        this.id = id;
    }

    public String getIdString() {
        return id;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof TrackingId same && id.equals(same.id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }
}
