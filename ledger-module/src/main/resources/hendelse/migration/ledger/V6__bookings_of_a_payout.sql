create index entries_of_bookings on ledger.entries (tenant_id, created_at) where booking_id is not null;
