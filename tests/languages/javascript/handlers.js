const app = express();

// Lists the free berths.
app.get("/berths", async (req, res) => {
  const rows = await berths();
  res.json(rows);
});
router.post(
  "/berths/:id/book",
  needsLogin,
  asyncHandler(async function (req, res) {
    book(req.params.id);
  }),
);
v1.delete(`/berths/${ID}`, (req, res) => res.end());
app.get(PATHS.health, (req, res) => res.end());
app.use((err, req, res, next) => {
  next(err);
});
app.use("/admin", (req, res, next) => {
  next();
});

router
  .route("/boats/:id")
  .get((req, res) => {
    res.send("/one");
  })
  .put(needsLogin, (req, res) => {
    res.end();
  });

export const tides = new Hono()
  .get("/tides", (c) => c.json([]))
  .post("/tides", async (c) => {
    return c.body(null);
  });

fastify.route({
  method: "PATCH",
  url: "/fees",
  handler: async (request) => {
    return fees(request);
  },
});

io.on("connection", (socket) => {
  socket.on(Events.Login, async (user) => {
    login(user);
  });
  socket.on("error", (error) => log(error));
});
stream
  .on("data", (chunk) => {
    keep(chunk);
  })
  .on("end", function () {
    done();
  });
program
  .command("build <dir>")
  .option("--fast", "skip the checks")
  .action((dir) => {
    build(dir);
  });
When("the tide turns", function () {
  turn();
});

// None of these registers an inline function.
app.get("/named", listBerths);
app.get("port");
cache.get("berths", () => {
  load();
});
$.get("/berths", function (rows) {
  draw(rows);
});
fs.readFile("berths.json", (error, text) => {
  parse(text);
});
send({ method: "GET", url: "/berths", done() {} });
