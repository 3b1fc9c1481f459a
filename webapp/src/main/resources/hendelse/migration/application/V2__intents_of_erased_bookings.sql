-- An erasure missed a booking's intent once retention had deleted the event that named it. The next erasure finds its webhooks.
insert into eventbus.erased_keys (key)
select distinct p.intent_id
from booking.bookings b join payments.payments p on p.booking_id = b.id
where b.email = '[erased]' and p.intent_id is not null
on conflict do nothing;
