create or replace package body pay is
  procedure ha
  procedure first is
  begin
    if late then begin
      null;
  end;
  procedure second is
  begin
    null;
  end;
end;
