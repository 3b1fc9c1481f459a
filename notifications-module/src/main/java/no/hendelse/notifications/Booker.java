package no.hendelse.notifications;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;

/** Who made a booking, and of what, as its first event told us. Later events need not carry the address. */
@Entity
@Table(schema = "notifications", name = "bookers")
public class Booker {
    @Id
    @Column(name = "booking_id")
    private UUID bookingId;

    private String email;

    @Column(name = "resource_id")
    private String resourceId;

    protected Booker() {}

    Booker(UUID bookingId, String email, String resourceId) {
        this.bookingId = bookingId;
        this.email = email;
        this.resourceId = resourceId;
    }

    String email() {
        return email;
    }

    String resourceId() {
        return resourceId;
    }
}
