id: totals
version: 1.0.0
inputs:
  - name: orders
    location: s3://lake/raw/orders
    schema:
      fields:
        - {name: country, type: string}
        - {name: amount, type: double}
outputs:
  - name: totals
    location: sales.totals
    schema:
      fields:
        - {name: country, type: string, required: true}
        - {name: revenue, type: double}
