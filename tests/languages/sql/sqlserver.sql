USE [Harbor]
GO
CREATE TABLE [dbo].[Berth](
	[Id] [int] IDENTITY(1,1) NOT NULL,
	[Long Name] [nvarchar](max) NULL,
 CONSTRAINT [PK_Berth] PRIMARY KEY CLUSTERED ([Id] ASC)
) ON [PRIMARY]
GO
IF OBJECT_ID('dbo.Book') IS NULL
	EXEC ('
CREATE PROCEDURE dbo.Stub AS RETURN 0;')
GO
-- Books a berth.
ALTER PROCEDURE dbo.Book
	@Id AS int, -- the berth
	@Folder nvarchar(9) = 'C:\'
WITH EXECUTE AS OWNER
AS
CREATE TABLE #Taken (Id int);
BEGIN TRAN
UPDATE dbo.Berth SET [Owner's] = 1;
COMMIT
-- The end.
GO 2
CREATE OR ALTER FUNCTION [dbo].[Free Berths] (@Day date)
RETURNS TABLE
RETURN SELECT Id FROM dbo.Berth;
go -- next
CREATE TRIGGER dbo.Stamp ON dbo.Berth AFTER UPDATE AS
	EXEC dbo.Book 1;
	PRINT 'done';
GO
CREATE OR ALTER VIEW [dbo].[Open] AS SELECT Id FROM dbo.Berth
GO
ALTER VIEW dbo.Shut AS SELECT 1 AS Id
GO
IF NOT EXISTS (SELECT * FROM sys.tables WHERE name = 'Tide')
BEGIN
    CREATE TABLE dbo.Tide (Height int NOT NULL);
END
GO
CREATE NONCLUSTERED INDEX [IX_Name] ON [dbo].[Berth] ([Id])
GO
CREATE TYPE dbo.Ids AS TABLE (Id int)
GO
