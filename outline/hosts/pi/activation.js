// Which of our tools are active. Each is turned on once, when it becomes available, so that one
// which the user turns off stays off.

const ENTRY = "outline-offered-tools";

export class Activation {
  #pi;
  #names;
  #offered;

  /** Pi keeps its active tools over a reload, but not an extension's memory. */
  constructor(pi, names, ctx, reloading) {
    const entries = reloading ? ctx.sessionManager.getEntries() : [];
    this.#pi = pi;
    this.#names = names;
    this.#offered = entries.findLast((entry) => entry.customType === ENTRY)?.data ?? [];
  }

  update(hasReferences) {
    const available = this.#names.filter((name) => hasReferences || name !== "scout_rm");
    const fresh = available.filter((name) => !this.#offered.includes(name) && !this.#refused(name));
    const active = this.#pi.getActiveTools();
    const kept = active.filter((name) => available.includes(name) || !this.#names.includes(name));
    if (fresh.length || kept.length < active.length) {
      this.#pi.setActiveTools([...new Set([...kept, ...fresh])]);
    }
    if (available.length !== this.#offered.length) this.#pi.appendEntry(ENTRY, available);
    this.#offered = available;
  }

  /** Pi enforces exclusions and allowlists itself, but applies `-name` to its own tools only. */
  #refused(name) {
    const settings = this.#pi.getSettings().defaultTools;
    const flag = process.argv.findLastIndex((word) => word === "--tools" || word === "-t");
    const entries = [
      ...(Array.isArray(settings) ? settings : []),
      ...(flag < 0 ? [] : (process.argv[flag + 1] ?? "").split(",").map((entry) => entry.trim())),
    ];
    return entries.findLast((entry) => [name, `+${name}`, `-${name}`].includes(entry)) === `-${name}`;
  }
}
