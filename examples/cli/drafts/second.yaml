id: inferred_contract
version: 0.1.0
status: draft
inputs:
  - name: input
    location: /lake/raw/orders.csv
    schema: {fields: [{name: id, type: long, required: true, nullable: true}]}
outputs:
  - name: output
    location: sales.order_ids
    format: delta
    saveMode: append
    derivedFrom: [input]
    schema: {fields: [{name: id, type: long, required: true, nullable: true}]}
