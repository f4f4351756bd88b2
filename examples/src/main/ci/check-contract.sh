#!/bin/sh
# The CI job sets ASSAY_URL, ASSAY_USER and ASSAY_PASSWORD.
set -e
java -jar assay.jar lint orders.odcs.yaml
java -jar assay.jar diff released/orders.odcs.yaml orders.odcs.yaml
java -jar assay.jar validate orders.odcs.yaml --junit TEST-orders.xml --markdown comment.md
