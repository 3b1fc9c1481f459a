-- On a database from before 0.2.0, V1 here makes its reservations after the ledger has listed the bookings to withhold.
insert into ledger.withheld_bookings
select distinct e.tenant_id, booking_id from ledger.reservations r join ledger.entries e using (booking_id)
where r.amount > 0 and e.tenant_id is not null
on conflict do nothing;
