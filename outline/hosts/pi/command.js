// `/scout`: the user's own way to add, list and remove references.

export const USAGE = "Reference repositories: /scout [SOURCE [NAME] | list | rm REF [--delete-clone]]";

/** Returns what to tell the user, if anything. */
export async function runScout(line, bridge, ui) {
  const call = async (name, args) => (await bridge.request("call", { name, arguments: args })).text;
  const words = [...line.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((m) => m[1] ?? m[2] ?? m[3]);
  const [action, ...rest] = words.length ? words : await menu(bridge, ui);
  if (action === undefined) return;
  if (action === "list") return call("scout_list", { limit: 100 });
  if (action === "rm" || action === "remove") {
    const idOrName = rest.filter((word) => word !== "--delete-clone").join(" ");
    if (!idOrName) return USAGE;
    return call("scout_rm", { idOrName, deleteClone: rest.includes("--delete-clone") });
  }
  const [source, ...name] = action === "add" ? rest : [action, ...rest];
  if (!source) return USAGE;
  ui.setStatus("scout", "adding a reference");
  try {
    return await bridge.request("add", { source, name: name.join(" ") || null });
  } finally {
    ui.setStatus("scout", undefined);
  }
}

/** Asks for the words that the user could have typed. */
async function menu(bridge, ui) {
  const { repos } = await bridge.request("references", { compact: true });
  const action = await ui.select("References", ["add", ...(repos.length ? ["list", "remove"] : [])]);
  if (action === "add") {
    const source = await ui.input("Repository", "a Git URL, a local path or owner/repo");
    return source ? [action, source, (await ui.input("Name", "optional")) ?? ""] : [];
  }
  if (action === "remove") {
    const id = await ui.select("Remove", repos.map((repo) => repo.id));
    if (!id) return [];
    const deleting = await ui.confirm("Delete its clone too?", "Otherwise its files stay.");
    return [action, id, ...(deleting ? ["--delete-clone"] : [])];
  }
  return [action];
}
