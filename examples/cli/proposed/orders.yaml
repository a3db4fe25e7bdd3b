id: orders
version: 1.3.0
outputs:
  - name: orders
    location: sales.orders
    schema:
      fields:
        - {name: id, type: long, required: true}
        - {name: country, type: string, required: true, nullable: true}
        - {name: amount, type: "decimal(20,2)", required: true}
        - {name: coupon, type: string}
extensions: {owner: sales}
