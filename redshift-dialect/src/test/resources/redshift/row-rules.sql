SELECT COUNT(*),
  COUNT(CASE WHEN "id" IS NULL THEN 1 END),
  COUNT(CASE WHEN NOT ("status" IN ('paid', 'it''s\\late') AND OCTET_LENGTH("status") = OCTET_LENGTH(RTRIM("status"))) THEN 1 END),
  COUNT(CASE WHEN NOT ("status" >= 'a' AND ("status" <= 'z' AND ("status" || CHR(1)) <= ('z' || CHR(1)))) THEN 1 END),
  COUNT(CASE WHEN "total" > 0 THEN 1 END),
  COUNT(CASE WHEN "total" > 0 AND NOT (REGEXP_INSTR("email", '\\A[0-9A-Z_a-z]+@[0-9A-Z_a-z]+(?![\\s\\S])', 1, 1, 0, 'p') > 0) THEN 1 END),
  COUNT(CASE WHEN NOT ("total" >= 0 AND "total" <= 1000) THEN 1 END),
  MAX(CASE WHEN "created_on" <= DATE '2026-01-04' THEN "created_on" END),
  COUNT(CASE WHEN NOT (total <> 13) THEN 1 END),
  COUNT(CASE WHEN (total <> 13) IS NULL THEN 1 END)
FROM "sales"."orders"
WHERE "created_on" >= DATE '2026-01-01';
