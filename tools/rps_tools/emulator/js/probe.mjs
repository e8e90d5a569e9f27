// This module reads tones and NeoPixel data from the edges on a pin, as a buzzer or a strip would.

const FUNCTION_PWM = 4;
const FUNCTIONS_PIO = [6, 7];
const SAME_PITCH = 0.005;
const LEAST_CYCLES = 3; // Fewer are only the join between two notes.
const ONE_BIT_NANOS = 550; // A WS2812 reads a longer pulse as a one.
const LATCH_NANOS = 50_000;

export class Probe {
  /** Runs of PWM cycles of one length, and bursts of PIO pulses. Times are in nanoseconds. */
  runs = [];
  bursts = [];
  high = false;
  roseAt = null;

  noteEdge(pin, now) {
    const high = pin.outputEnable && pin.outputValue;
    if (high === this.high) return;
    this.high = high;
    if (high) {
      if (pin.functionSelect === FUNCTION_PWM && this.roseAt !== null) this.noteCycle(now);
      this.roseAt = now;
    } else if (FUNCTIONS_PIO.includes(pin.functionSelect)) {
      this.notePulse(now);
    }
  }

  noteCycle(now) {
    const period = now - this.roseAt;
    const run = this.runs.at(-1);
    if (run && Math.abs(period / run.period - 1) < SAME_PITCH) {
      run.cycles++;
      run.end = now;
    } else {
      this.runs.push({ start: this.roseAt, end: now, period, cycles: 1 });
    }
  }

  notePulse(now) {
    if (!(this.roseAt - this.bursts.at(-1)?.end < LATCH_NANOS)) {
      this.bursts.push({ start: this.roseAt, bits: '' });
    }
    const burst = this.bursts.at(-1);
    burst.bits += now - this.roseAt > ONE_BIT_NANOS ? '1' : '0';
    burst.end = now;
  }

  /** Start and length in milliseconds, and hertz. */
  get tones() {
    return this.runs
      .filter(({ cycles }) => cycles >= LEAST_CYCLES)
      .map(({ start, end, cycles }) => [
        start / 1e6,
        (end - start) / 1e6,
        (cycles * 1e9) / (end - start),
      ]);
  }

  /** Start in milliseconds, and the whole bytes. */
  get pixelWrites() {
    return this.bursts.map(({ start, bits }) => [
      start / 1e6,
      (bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2)),
    ]);
  }
}
