CREATE PROC [dbo].[Book] (@Id int) AS
-- EXEC dbo.Never
EXEC @Result = [dbo].[Check] @Id;
INSERT INTO dbo.Log (Id) SELECT dbo.Gross(1) FROM [Berth] WHERE Id IN (1);
PRINT 'Quoted(1)';
GO
