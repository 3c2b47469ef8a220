# Renames, filters and computes. The tables that are not listed are copied as they are.
source: ${SOURCE_URL}
target: ${TARGET_URL}
tables:
  customer:
    to: crm.customers
    omit: [first_name, last_name]
    columns:
      email: {from: e_mail}
      full_name: {sql: "first_name || ' ' || last_name"}   # runs in the source
      login: {expr: "e_mail.lowerAscii()"}                 # runs in Waybill
  orders:
    where: placed >= date '2020-01-01'
    targetWhere: 1 = 1                                     # the whole table is this job's, so it can be repaired
