"""The routines of T-SQL and PL/SQL, which no grammar at hand reads, and no pattern can delimit."""
