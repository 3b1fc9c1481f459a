alter table booking.bookings
    -- The buyer and the VAT treatment of a booking that is invoiced, as JSON.
    add column billing text,
    -- The number of the last event that said whether its invoice is paid.
    add column invoice_sequence int not null default 0,
    add constraint invoiced_has_billing check ((billing is not null) = (provider is not distinct from 'INVOICE'));

-- A season's slot may now have a price. PostgreSQL chose the old rule's name.
do $$ begin
    execute format('alter table booking.bookings drop constraint %I', (
        select conname from pg_constraint
        where conrelid = 'booking.bookings'::regclass and pg_get_constraintdef(oid) like '%season_id IS NULL%'));
end $$;

alter table booking.bookings add constraint priced
    check (case when season_id is null or billing is not null then amount > 0 and currency is not null and provider is not null else amount = 0 end);
