id: orders_load
version: 1.0.0
outputs:
  - {name: orders, odcs: {file: orders.odcs.yaml, object: orders, server: production}, saveMode: append}
