create package body pay is
  procedure run(p_id number) is
  begin
    audit.start_run;
    update staff set paid = net(gross);
    commit;
  end run;
end pay;
