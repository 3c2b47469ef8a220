-- Mostly text, under a key of text and a number: quotes, commas, line breaks and letters beyond ASCII.
create table reviews (
  product varchar(24), number integer, author varchar(60), stars smallint, title varchar(200), body text,
  primary key (product, number));
insert into reviews
select 'SKU-' || upper(substr(md5((g / 7)::text), 1, 16)), g % 7,
       case when g % 9 <> 0 then (array['Zoë', 'O''Neil', 'Łukasz', '山田', 'Smith, J.'])[1 + g % 5] || ' ' || g % 1009 end,
       1 + g % 5, 'On "' || md5(g::text) || '"',
       repeat('Très bien, and "as described": ' || md5((g * 3)::text) || E'.\n', 1 + g % 19)
from generate_series(1, :rows) g;
vacuum (freeze, analyze) reviews;
