CREATE TABLE before (id int);

CREATE TABLE unfinished (
    id int,
    name varchar(

CREATE TABLE after (
    id int
)

CREATE INDEX later ON after (id);
