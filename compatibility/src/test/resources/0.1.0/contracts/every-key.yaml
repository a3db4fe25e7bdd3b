id: shipments_daily
version: 1.10
status: active
x-day: &day {type: date, required: true}
owner: logistics
enforcement: {reviewedBy: platform}
inputs:
  - name: orders
    location: ${lake}/raw/orders
    type: SOURCE
    format: parquet
    schema:
      fields:
        - {name: id, type: BIGINT, required: yes, nullable: on}
        - {name: email, type: varchar(200), sensitivityTags: pii}
        - {name: no, type: any_integer, constraints: [{type: oneOf, values: [007, 8]}]}
  - name: carriers
    location: jdbc:postgresql://db.example.com:5432/shop/public.carriers
    type: control
    schema: {fields: [{name: code, type: "map<string,array<struct<a:int>>>"}]}
  - name: scans
    location: ref://scans
    schema: {fields: [{name: value, type: binary}]}
outputs:
  - name: shipments
    location: logistics.shipments
    description: One row for each shipment.
    type: DATA_ASSET
    format: delta
    saveMode: Overwrite
    partitionOverwriteMode: dynamic
    derivedFrom: [orders, carriers]
    catalog:
      required: true
      technology: delta
      catalogName: spark_catalog
      location: thrift://metastore.example.com:9083
      namespace: [logistics]
      table: shipments
    schema:
      fields:
        - {<<: *day, name: ordered, partitioned: true, partitionKeyPosition: 1, constraints: [{type: range, gte: 2020-01-01}]}
        - {<<: *day, name: shipped, constraints: [{type: fieldRange, gte: ordered}]}
        - {name: fee, type: "decimal(10,2)", description: In euros., constraints: [{type: range, gt: 0, lte: 1e3}]}
        - {name: seen, type: timestamp_ntz, constraints: [{type: range, lt: "2100-01-01 00:00:00"}]}
        - {name: paid, type: boolean, constraints: [{type: equals, value: true}]}
        - name: address
          properties:
            - {name: country, type: string, constraints: [{type: length, exact: 2}]}
            - {name: zip, type: string, constraints: [{type: pattern, regex: '^(?!0000)(\d)\1?\d++$'}, {type: length, min: 4, max: 5}]}
  - name: heartbeat
    location: kafka://broker.example.com:9092/heartbeat
    saveMode: errorifexists
    derivedFrom: []
    schema: {fields: [{name: value, type: string}]}
rules:
  - {type: merge_condition, columns: [ordered]}
  - {type: forbid_unconditional_delete}
  - {type: allowed_update_columns, columns: [fee], includeMerge: true}
  - {type: required_group_by, columns: [ordered], outputs: [shipments]}
  - {type: required_join_columns, columns: code}
  - {type: required_filter_columns, columns: [id]}
  - {type: forbid_cross_join}
  - {type: forbid_sensitive_flow, tags: [pii], allowVia: [sha2]}
  - {type: max_inputs, limit: 3}
customRuleTypes: {max_inputs: com.example.MaxInputs}
extensions: {tier: 1, pager: {team: logistics, hours: [8, 18]}}
