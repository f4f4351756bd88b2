apiVersion: v3.1.0
kind: DataContract
id: orders
version: 1.1.0
status: active
schema:
  - name: orders
    properties:
      - name: id
        logicalType: integer
        primaryKey: true
      - name: total
        logicalType: number
        required: true
        logicalTypeOptions:
          minimum: 0
