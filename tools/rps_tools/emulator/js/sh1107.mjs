// This module emulates the SH1107 display controller as on the 128x64 OLED FeatherWing, whose glass
// lies on its side. The display offset is not modelled: the glass shows columns 0 to 63, as with
// the wing's offset.
import { COMMON_ARGUMENTS, Oled } from './oled.mjs';

const START_LINE = 0xdc;

export class Sh1107 extends Oled {
  constructor() {
    const argumentCounts = { ...COMMON_ARGUMENTS, [START_LINE]: 1 };
    super({ width: 128, height: 64, columns: 128, pages: 16, argumentCounts });
  }

  locate(x, y) {
    return {
      column: this.scanReversed ? y : this.height - 1 - y,
      row: this.segmentsRemapped ? this.width - 1 - x : x,
    };
  }
}
