// This module models what it costs to run from flash through the 16 kB two-way cache with its
// 8-byte lines. This is an estimate, which has never been checked on silicon.
import { replaceBlock } from './registers.mjs';

const SETS = 1024;
const LINE_SHIFT = 3;
const EMPTY = -1;

const XIP_FLUSH = 0x04;
const XIP_STATUS = 0x08;
const XIP_READY = 3;

const SSI_CLOCK_DIVIDER = 0x14;
const SSI_SPI_CONTROL = 0xf4;
const DEFAULT_DIVIDER = 2;

// Flash clocks of one quad read.
const INSTRUCTION_CLOCKS = 8;
const ADDRESS_CLOCKS = 8;
const DATA_CLOCKS = 16;
const BUS_CYCLES = 4;

export class XipCache {
  /** Processor cycles lost to misses. Whoever runs the processor takes them and clears this. */
  stall = 0;
  /** Two for each set, the more recently used first. */
  tags = new Int32Array(2 * SETS).fill(EMPTY);

  constructor(mcu, ssi) {
    this.ssi = ssi;
    replaceBlock(mcu, 'XIP_CTRL', {
      onRead: (offset) => (offset === XIP_STATUS ? XIP_READY : undefined),
      onWrite: (offset) => {
        if (offset === XIP_FLUSH) this.tags.fill(EMPTY);
      },
    });
  }

  touch(address) {
    const { tags } = this;
    const line = (address & 0xffffff) >> LINE_SHIFT;
    const recent = (line & (SETS - 1)) << 1;
    if (tags[recent] === line) return;
    if (tags[recent + 1] !== line) this.stall += this.missCycles();
    tags[recent + 1] = tags[recent];
    tags[recent] = line;
  }

  missCycles() {
    const control = this.ssi.stored.get(SSI_SPI_CONTROL) ?? 0;
    const instruction = (control >> 8) & 3 ? INSTRUCTION_CLOCKS : 0;
    const dummy = (control >> 11) & 31;
    const divider = this.ssi.stored.get(SSI_CLOCK_DIVIDER) || DEFAULT_DIVIDER;
    return (instruction + ADDRESS_CLOCKS + dummy + DATA_CLOCKS) * divider + BUS_CYCLES;
  }
}
