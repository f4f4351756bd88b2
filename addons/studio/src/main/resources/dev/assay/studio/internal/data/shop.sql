-- Every value comes from a hash of its row's number, so each demo has the same faults.
SET enable_external_access = false;
CREATE SCHEMA shop;
CREATE SCHEMA quality;
CREATE MACRO pick(i, salt, n) AS (md5_number_lower(salt || i) % n)::integer;
CREATE MACRO now_utc() AS date_trunc('second', current_timestamp AT TIME ZONE 'UTC');

CREATE TABLE shop.customers (
  id integer PRIMARY KEY, email varchar, country varchar, plan varchar, joined_on date);
INSERT INTO shop.customers
SELECT i,
  CASE WHEN pick(i, 'e', 40) > 0 THEN 'customer' || i || '@example.com' END,
  ['DE', 'DE', 'DE', 'FR', 'FR', 'DK', 'SE', 'NL'][1 + pick(i, 'c', 8)],
  ['free', 'free', 'free', 'plus', 'plus', 'pro'][1 + pick(i, 'p', 6)],
  current_date - 30 - least(pick(i, 'j', 900), pick(i, 'k', 900))
FROM range(1, 1501) numbers(i);

CREATE TABLE shop.products (id integer PRIMARY KEY, category varchar, price decimal(8, 2));
INSERT INTO shop.products
SELECT i, ['books', 'garden', 'kitchen', 'toys'][1 + pick(i, 'c', 4)],
  4 + (pick(i, 'p', 4000) + pick(i, 'q', 4000)) / 100
FROM range(1, 121) numbers(i);

CREATE TABLE shop.orders (
  id integer PRIMARY KEY, status varchar, total decimal(10, 2), channel varchar,
  customer_id integer, product_id integer, placed_at timestamp);

-- A day's orders. Since yesterday the kiosks misspell a status, and today the app books
-- refunds as negative totals.
CREATE MACRO generated_orders(days_ago) AS TABLE
SELECT i,
  CASE WHEN days_ago <= 1 AND channel = 'kiosk' AND status = 'paid' THEN 'piad' ELSE status END,
  CASE WHEN days_ago = 0 AND channel = 'app' AND status = 'refunded' THEN -total ELSE total END,
  channel,
  CASE WHEN days_ago = 0 AND pick(i, 'o', 400) = 0 THEN 9000 ELSE 1 END + pick(i, 'u', 1500),
  1 + pick(i, 'p', 120),
  now_utc() - to_days(days_ago) - to_seconds(pick(i, 't', 86400))
FROM (
  SELECT i,
    CASE WHEN pick(i, 's', 100) < 58 THEN 'shipped' WHEN pick(i, 's', 100) < 84 THEN 'paid'
      WHEN pick(i, 's', 100) < 97 THEN 'pending' ELSE 'refunded' END AS status,
    5 + pick(i, 'a', 3000) / 100 + pick(i, 'b', 120) * pick(i, 'd', 130) / 100 AS total,
    CASE WHEN pick(i, 'h', 100) < 63 THEN 'web' WHEN pick(i, 'h', 100) < 96 THEN 'app'
      ELSE 'kiosk' END AS channel
  FROM range(100000 - days_ago * (1600 - days_ago * 10), 100000 - (days_ago - 1) * (1610 - days_ago * 10)) numbers(i));
