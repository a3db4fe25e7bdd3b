id: drafted
version: 0.1.0
status: draft
inputs:
- name: orders
  location: src.orders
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
- name: totals
  location: /lake/totals
  format: delta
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
- name: t
  location: default.t
  format: delta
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
  saveMode: append
  derivedFrom:
  - orders
