// Tells a loop that is getting nowhere from one that is slow, once a test has outrun its steps.
const { is } = Object;

const FEWEST_TURNS = 100;

/** @typedef {{first: unknown[], least: number, turns: number, lastProgress: number}} Watch One run of a loop. */

/** @param {Watch} watch */
const isLongPast = ({ turns, lastProgress }) => turns >= FEWEST_TURNS && turns > 2 * lastProgress;

class LoopWatch {
  /** @type {Map<number, Watch>} */
  #loops = new Map();

  /** @param {number} loop */
  forget(loop) {
    this.#loops.delete(loop);
  }

  /**
   * Whether the loop has come no closer to its end in the latter half of the turns that were watched.
   * @param {number} loop
   * @param {boolean} isDistance The one value is how far the loop's counter is from its bound.
   * @param {any[]} values Otherwise all that its condition reads.
   */
  isStuck(loop, isDistance, values) {
    let watch = this.#loops.get(loop);
    if (!watch) this.#loops.set(loop, (watch = { first: values, least: Infinity, turns: 0, lastProgress: 0 }));
    const { first } = watch;
    watch.turns++;
    if (isDistance) {
      if (Math.abs(values[0]) >= watch.least) return isLongPast(watch);
      watch.least = Math.abs(values[0]);
    } else if (values.every((value, index) => is(value, first[index]) && typeof value !== "boolean")) {
      // A flag says nothing of how far a loop has come.
      return isLongPast(watch);
    }
    watch.lastProgress = watch.turns;
    return false;
  }
}

module.exports = { LoopWatch };
