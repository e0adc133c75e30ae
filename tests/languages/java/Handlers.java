class Harbor {
    void start() {
        var app = Javalin.create()
            .get("/berths", ctx -> ctx.json(berths()))
            .post("/berths", ctx -> {
                book(ctx);
            });
        app.delete("/berths/{id}", ctx -> free(ctx));
        put("/fees", (request, response) -> "ok");
        cache.get("berths", key -> load(key));
    }
}
