# Merges the customers of two shops, whose ids overlap, into one table.
stores:
  north: ${SOURCE_URL}
  south: ${OTHER_SOURCE_URL}
source: north
target: ${TARGET_URL}
include: [customer]
tables:
  customer:
    columns:
      shop: {expr: "'north'"}
    key: [shop, id]
  south_customer:
    store: south
    from: customer
    to: customer
    columns:
      shop: {expr: "'south'"}
