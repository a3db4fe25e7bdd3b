id: totals
version: 1.0.0
inputs:
  - name: orders
    location: sales.orders
    schema:
      fields:
        - {name: country, type: string, required: true}
outputs:
  - name: totals
    location: sales.totals
    schema:
      fields:
        - {name: country, type: string, required: true}
