id: drafted
version: 0.1.0
status: draft
inputs:
- name: orders
  location: /lake/in/orders_{date}
  schema:
    fields:
    - name: id
      type: long
      required: true
      nullable: true
    - name: country
      type: string
      required: true
      nullable: true
    - name: amount
      type: double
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
- name: extract
  location: /lake/extract
  format: csv
  csv:
    delimiter: "|"
    header: false
    encoding: UTF-8
  schema:
    fields:
    - name: id
      type: long
      required: true
      nullable: true
  saveMode: overwrite
  derivedFrom:
  - orders
extensions:
  owner: sales
