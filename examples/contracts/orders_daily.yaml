id: orders_daily
version: 1.0.0
inputs:
  - name: orders
    location: ${lake}/raw/orders
    schema:
      fields:
        - {name: country, type: string, required: true, nullable: true}
        - {name: amount, type: "decimal(10,2)", required: true, nullable: true}
        - {name: status, type: string, required: true, nullable: true}
outputs:
  - name: totals
    location: ${lake}/sales/totals
    format: parquet
    saveMode: overwrite
    schema:
      fields:
        - {name: country, type: string, required: true}
        - {name: orders, type: long, required: true}
        - {name: revenue, type: "decimal(20,2)", required: true, nullable: true}
