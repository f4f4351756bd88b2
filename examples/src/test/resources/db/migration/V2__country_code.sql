ALTER TABLE customers RENAME COLUMN country TO country_code;
UPDATE customers SET country_code = CASE LOWER(TRIM(country_code))
  WHEN 'denmark' THEN 'DK' WHEN 'norway' THEN 'NO' WHEN 'sweden' THEN 'SE'
  ELSE UPPER(country_code) END;
