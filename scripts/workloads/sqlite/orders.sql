create table orders (
  id integer primary key, customer_id integer not null, ref text not null, status varchar(12) not null,
  quantity smallint not null, price decimal(12,2) not null, discount double, paid boolean not null,
  ship_date date, created_at datetime not null, updated_at datetime, note text);
create index orders_customer on orders (customer_id);
