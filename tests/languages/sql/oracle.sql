PROMPT Don't stop here
CREATE OR REPLACE EDITIONABLE PACKAGE "HR"."PAY" AUTHID DEFINER AS
  c_rate CONSTANT NUMBER := 0.7;
  e_late EXCEPTION;
  PRAGMA EXCEPTION_INIT(e_late, -20001);
  TYPE t_ids IS TABLE OF NUMBER;
  CURSOR c_staff IS SELECT id FROM staff;
  -- Pays one person.
  PROCEDURE pay(
    p_id IN NUMBER -- from staff
  );
END;
/
create or replace package body pay is
  procedure audit_it;

  function net(p_gross number) return number is
    l_note varchar2(99) := q'[it's the end;]';
    function half return number is begin return 1; end;
  begin
    for r in (select case when 1 = 1 then 2 end as n from dual) loop
      if r.n > 1 then
        case r.n when 2 then null; end case;
      end if;
    end loop;
    $if $$debug $then log('\'); $else null; $end
    return p_gross * c_rate;
  exception
    when others then
      begin null; end;
  end net;

  function hash(p varchar2) return number as language java name 'Pay.hash(String)';
begin
  audit_it;
end pay;
/
create type boat force as object (
  name varchar2(30),
  constructor function boat(self in out nocopy boat) return self as result,
  not overriding member procedure moor(p_at number, p_for number)
) not final;
/
create type body boat as
  constructor function boat(self in out nocopy boat) return self as result is
  begin
    return;
  end;
end;
/
create procedure sweep is
  l_count number;
begin
  delete from staff;
end;
/
create or replace trigger stamp for update on staff compound trigger
  before each row is
  begin
    null;
  end before each row;
end stamp;
/
create table staff (id number);
create or replace type ids as table of number;
/
declare
  l_count number;
  procedure report is begin null; end;
begin
  report;
end;
/
