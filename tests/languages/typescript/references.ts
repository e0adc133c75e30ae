import type { Goal } from "./goal";
import legacy = require("legacy");

export class Planner extends Base<Goal> implements Runner {
  plan(goal: Goal): Plan {
    return this.store.load<Plan>(goal);
  }
}
