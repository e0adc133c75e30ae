// The Pi extension. The tools and every decision about code are Python's: see ../bridge.py.

import { Activation } from "./activation.js";
import { Bridge, describeTools } from "./bridge.js";
import { USAGE, runScout } from "./command.js";

const SCOUT = { name: "scout", description: "Add, list and remove reference repositories" };
const GUIDELINES = {
  outline: ["Call outline before reading a long file, then show or read only the span you need."],
  rg: ["Search with rg, fd and symbol rather than with grep or find in a shell."],
};
const GUARD_MILLISECONDS = 10_000;

export default async function (pi) {
  const tools = await describeTools();
  let activation;
  let cwd;
  let running;

  /** The tools reach outside the repository only while Pi's own do. */
  function bridge() {
    const confined = !pi.getActiveTools().some((name) => name === "read" || name === "bash");
    if (running?.confined !== confined || running.cwd !== cwd) {
      running?.close();
      running = new Bridge(cwd, confined);
    }
    return running;
  }

  /** Returns the prompt's section. Other processes change the references too. */
  async function followReferences() {
    const compact =
      pi.getFlag("scout-context") === "compact" && pi.getActiveTools().includes("scout_list");
    // A tool call reports what is wrong; the conversation goes on without the section.
    const { repos, section } = await bridge()
      .request("references", { compact })
      .catch(() => ({ repos: [] }));
    activation.update(repos.length > 0);
    return section;
  }

  pi.registerFlag("scout-context", {
    description: "References in the prompt: full, or compact for only their count",
    type: "string",
    default: "full",
  });

  for (const { inputSchema, ...tool } of tools) {
    const mutates = !tool.annotations.readOnlyHint;
    pi.registerTool({
      ...tool,
      label: tool.name,
      parameters: inputSchema,
      promptSnippet: tool.description.split(". ")[0],
      promptGuidelines: GUIDELINES[tool.name],
      namespace: tool.name.startsWith("scout_") ? SCOUT : undefined,
      executionMode: mutates ? "sequential" : undefined,
      defaultActive: false,
      async execute(_id, args, signal, onUpdate, ctx) {
        const model = ctx.model ? `${ctx.model.provider}/${ctx.model.id}` : null;
        const { text, data } = await bridge().request(
          "call",
          { name: tool.name, arguments: args, fallback_model: model },
          { signal, onProgress: (line) => onUpdate?.({ content: content(line), details: {} }) },
        );
        if (mutates) await followReferences();
        // Details are saved with the session, where a look-up's data would repeat its text.
        const details = mutates || tool.name === "librarian" ? data : {};
        return { content: content(text), structuredContent: data, details };
      },
    });
  }

  pi.registerCommand("scout", {
    description: USAGE,
    async handler(line, ctx) {
      const tell = (text, level) => (ctx.hasUI ? ctx.ui.notify(text, level) : console.error(text));
      try {
        const answer = await runScout(line.trim() || (ctx.hasUI ? "" : "list"), bridge(), ctx.ui);
        if (answer) tell(answer.trimEnd(), "info");
      } catch (error) {
        tell(error.message, "error");
      }
      await followReferences();
    },
  });

  pi.on("session_start", async (event, ctx) => {
    const names = tools.map((tool) => tool.name);
    cwd = ctx.cwd;
    activation = new Activation(pi, names, ctx, event.reason === "reload");
    await followReferences();
  });

  pi.on("session_shutdown", () => running?.close());

  pi.on("before_agent_start", async ({ systemPromptOptions: { sections } }) => {
    const section = await followReferences();
    if (section) sections.scout_repos = section;
    else delete sections.scout_repos;
  });

  pi.on("tool_call", async ({ toolName, input, parentToolCallId }) => {
    // What a script reads does not enter the conversation.
    if (toolName !== "read" || input.limit || parentToolCallId) return;
    const read = { path: input.path, offset: Math.trunc(input.offset ?? 1) };
    const signal = AbortSignal.timeout(GUARD_MILLISECONDS);
    // A handler that throws would block the read.
    const reason = await bridge().request("guard", read, { signal }).catch(() => null);
    return reason ? { block: true, reason } : undefined;
  });
}

function content(text) {
  return [{ type: "text", text }];
}
