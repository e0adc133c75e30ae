export class Planner {
  plan(goal: Goal) {
    if (goal.done) {
      return;
  }

  cancel(): void {
    this.queue.push(
  }

  size = 0;
}

export function unfinished(a: string, {

export interface After {
  id: string;
}
