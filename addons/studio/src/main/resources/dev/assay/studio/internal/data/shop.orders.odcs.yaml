apiVersion: v3.1.0
kind: DataContract
id: shop-orders
name: Orders
version: 1.2.0
status: active
schema:
  - name: orders
    physicalName: shop.orders
    properties:
      - name: id
        logicalType: integer
        primaryKey: true
      - name: status
        logicalType: string
        required: true
        quality:
          # Billing reads these four.
          - metric: invalidValues
            arguments:
              validValues:
                - pending
                - paid
                - shipped
                - refunded
            mustBe: 0
      - name: total
        logicalType: number
        logicalTypeOptions:
          minimum: 0
      - name: channel
        logicalType: string
      - name: customer_id
        logicalType: integer
        relationships:
          - to: shop.customers.id
      - name: product_id
        logicalType: integer
        relationships:
          - to: shop.products.id
      - name: placed_at
        logicalType: timestamp
    quality:
      - metric: rowCount
        mustBeGreaterThan: 0
