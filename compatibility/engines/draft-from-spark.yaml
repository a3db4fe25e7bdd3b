id: totals
version: 0.1.0
status: draft
inputs:
- name: orders
  location: $IN/orders
  schema:
    fields:
    - name: id
      type: long
      required: true
      nullable: true
    - name: customer_id
      type: long
      required: true
      nullable: true
    - name: amount
      type: double
      required: true
      nullable: true
    - name: country
      type: string
      required: true
      nullable: true
outputs:
- name: out
  location: $OUT
  format: json
  schema:
    fields:
    - name: country
      type: string
      required: true
      nullable: true
    - name: total
      type: double
      required: true
      nullable: true
  saveMode: overwrite
  derivedFrom:
  - orders
