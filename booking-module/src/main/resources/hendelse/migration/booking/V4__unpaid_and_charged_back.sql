-- Each is null once an operator has chosen to keep the booking as it is.
alter table booking.bookings
    add column unpaid_since timestamptz,
    add column charged_back_at timestamptz;

update booking.bookings set unpaid_since = created_at where state = 'APPROVED' and season_id is null;

create index on booking.bookings (unpaid_since) where state = 'APPROVED' and unpaid_since is not null;
create index on booking.bookings (ends_at) where state = 'PAID' and charged_back_at is not null;

-- The payments that were not the price, and have gone back in full. Their events no longer say anything of the booking.
create table booking.returned_payments (
    booking_id uuid not null references booking.bookings on delete cascade,
    payment_id uuid not null,
    primary key (booking_id, payment_id)
);
