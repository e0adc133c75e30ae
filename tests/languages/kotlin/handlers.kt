fun Application.harbor() {
    routing {
        get("/berths") {
            call.respond(berths())
        }
        route("/boats") {
            post {
                call.respond(save())
            }
            delete("{id}") {
                remove()
            }
        }
        get<Tides> { tides ->
            call.respond(tides)
        }
        webSocket("/radio") {
            listen()
        }
    }
    client.get("/berths") { accept(json) }
    val depth = get<Depth> { parametersOf(3) }
}
