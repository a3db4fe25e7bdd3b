apiVersion: v3.1.0
kind: DataContract
id: orders
version: 2.1.0
status: active
servers:
  - {server: production, type: s3, format: parquet, location: "s3://lake/{model}/*.parquet"}
schema:
  - name: orders
    properties:
      - {name: id, logicalType: integer, physicalType: bigint, required: true}
      - {name: amount, logicalType: number, logicalTypeOptions: {minimum: 0, exclusiveMaximum: 1000}}
      - {name: Email, physicalName: email, logicalType: string, classification: restricted, tags: [pii]}
      - name: country
        logicalType: string
        partitioned: true
        partitionKeyPosition: 1
        logicalTypeOptions: {minLength: 2, maxLength: 2}
        quality: [{metric: invalidValues, arguments: {validValues: [DE, FR]}, mustBe: 0}]
      - {name: lines, logicalType: array, items: {logicalType: object, properties: [{name: sku, logicalType: string}]}}
