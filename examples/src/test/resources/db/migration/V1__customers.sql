CREATE TABLE customers (id int PRIMARY KEY, country varchar(32));
