id: orders
version: 1.2.0
outputs:
  - name: orders
    location: sales.orders
    schema:
      fields:
        - {name: id, type: long, required: true}
        - {name: country, type: string, required: true, nullable: true}
        - {name: amount, type: double, required: true}
extensions: {owner: sales}
