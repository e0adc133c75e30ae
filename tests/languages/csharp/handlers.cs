var app = WebApplication.Create(args);

app.MapGet("/berths", async (Db db) =>
{
    return await db.Berths.ToListAsync();
})
.WithName("Berths");
app.MapPost($"/berths/{Id}", (Berth berth) => Results.Created());
app.MapGroup("/boats").MapDelete("", () => Results.Ok());
app.MapPut(Routes.Fees, () => Results.Ok());
app.MapGet("/named", Handlers.Named);
app.Map("/radio", radio => radio.Run(Listen));
