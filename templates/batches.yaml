# Moves the old orders days ahead, with --batch history, and the rest in the outage.
source: ${SOURCE_URL}
target: ${TARGET_URL}
tables:
  orders:
    parts:
      old: placed < date '2020-01-01'
      recent: placed >= date '2020-01-01'
steps:
  totals:
    sql: create table totals as select customer, sum(total) as total from orders group by customer
    after: [orders]
datasets:
  totals:
    source: select customer, sum(total) as total from orders group by customer
    target: select customer, total from totals
    key: [customer]
batches:
  survey: {type: discover}
  history: {parts: ["orders:old"]}
  outage: {}
  audit: {type: compare, checks: [foreign-keys]}
