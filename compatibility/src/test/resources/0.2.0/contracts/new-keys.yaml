id: orders_nightly
version: 2.0.0
enforcement:
  onViolation: warn
  scratch: [dw.orders_old, "${lake}/tmp/run_{id}", ref://checkpoints]
  allowCommands: LoadDataCommand
  failOnMissingOutput: true
  rejectUndeclaredInputs: true
  rejectUndeclaredFields: true
  rejectOpaqueInputs: true
  staticDataQuality: true
  runtimeDataQuality: true
  roleConsistency: true
  computeFingerprint: true
inputs:
  - name: exports
    location: "/in/orders_{date}.csv"
    format: csv
    csv:
      delimiter: "\t"
      header: true
      encoding: latin1
      quote: "'"
      escape: ''
      nullValue: NULL
      dateFormat: dd.MM.yyyy
      timestampFormat: dd.MM.yyyy HH:mm
    schema: {fields: [{name: id, type: long}, {name: amount}]}
  - name: customers
    location: bigquery://shop/sales/customers
    schema:
      fields:
        - {name: id, type: long}
        - {name: profile, type: json}
        - {name: home, type: geography}
        - {name: calls_from, type: time(3)}
    checks: [{type: unique, columns: [id]}]
  - {name: models, location: /models/churn/**, optional: true}
outputs:
  - name: orders
    location: dw.orders
    format: delta
    overwriteScope: [dt]
    mayOmit: [shipped]
    stagedAt: [dw.orders_new, dw.orders_tmp_*]
    whenHalfWritten: restore
    onViolation: fail
    schema:
      fields:
        - {name: id, type: long, required: true}
        - {name: customer_id, type: long}
        - {name: amount, type: double, constraints: [{type: range, gte: 0, tolerance: 10}]}
        - {name: country, type: string, constraints: [{type: length, exact: 2, severity: warn, tolerance: 1%}]}
        - {name: ordered, type: timestamp}
        - {name: shipped, type: timestamp, required: true, nullable: true}
        - {name: dt, type: date, partitioned: true}
    checks:
      - {type: unique, columns: [id]}
      - {type: unique, columns: [customer_id, ordered], scope: write}
      - {type: rowCount, gte: 1, lte: 1000000}
      - {type: expression, name: ships-after-ordering, sql: shipped >= ordered, tolerance: 0.5%}
      - {type: freshness, column: ordered, within: 36h, severity: warn}
      - {type: references, columns: [customer_id], input: customers, inputColumns: [id]}
    quarantine: {location: "${lake}/rejected/orders", format: parquet, max: 2%}
  - name: extract
    location: /export/orders_*
    format: csv
    csv: {sep: "|"}
    optional: true
    mayOmit: []
    whenHalfWritten: finish
    schema: {fields: [{name: id, type: long}]}
rules:
  - {type: forbid_lossy_cast, outputs: [orders]}
  - {type: compatibility, mode: backward}
