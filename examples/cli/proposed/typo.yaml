id: refunds
version: 1.0.0
outputs:
  - name: refunds
    location: sales.refunds
    schema:
      fields:
        - {name: id, type: long, requried: true}
