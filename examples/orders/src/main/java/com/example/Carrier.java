package com.example;

import java.io.IOException;
import java.util.UUID;

/** The carrier's API, which takes five calls a second. */
interface Carrier {
    /** Returns the HTTP status. */
    int book(UUID orderId, String idempotencyKey) throws IOException, InterruptedException;
}
