apiVersion: v3.1.0
kind: DataContract
id: order_lines
version: 1.0.0
status: active
servers:
  - {server: production, type: databricks, catalog: main, schema: sales}
schema:
  - name: order_lines
    quality:
      - {metric: rowCount, mustBeGreaterThan: 0}
      - {metric: duplicateValues, arguments: {properties: [order_id, sku]}, mustBeLessThan: 5, severity: warning}
    properties:
      - {name: order_id, logicalType: integer, primaryKey: true, primaryKeyPosition: 1}
      - {name: line, logicalType: integer, primaryKey: true, primaryKeyPosition: 2}
      - {name: barcode, logicalType: string, unique: true}
      - name: sku
        logicalType: string
        quality: [{metric: nullValues, mustBeLessOrEqualTo: 1, unit: percent}]
