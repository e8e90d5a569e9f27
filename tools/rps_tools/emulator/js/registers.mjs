// This module handles the RP2040's register blocks, and a plain stand-in for those that rp2040js
// lacks.
import { BasePeripheral } from './rp2040js.mjs';

/** Keys of `mcu.peripherals`: each block's address without its last three hex digits. */
export const BLOCK = {
  XIP_CTRL: 0x14000,
  SSI: 0x18000,
  RESETS: 0x4000c,
  IO_QSPI: 0x40018,
  WATCHDOG: 0x40058,
  ROSC: 0x40060,
  VREG: 0x40064,
};

export class Registers extends BasePeripheral {
  /** `onRead(offset)` may return a value to stand in for the stored one. */
  constructor(mcu, name, { onRead, onWrite }) {
    super(mcu, name);
    this.stored = new Map();
    this.onRead = onRead;
    this.onWrite = onWrite;
  }

  readUint32(offset) {
    return this.onRead?.(offset) ?? this.stored.get(offset) ?? 0;
  }

  writeUint32(offset, value) {
    this.stored.set(offset, value);
    this.onWrite?.(offset, value);
  }
}

/** Put plain registers in the place of the named block. */
export function replaceBlock(mcu, name, hooks) {
  const registers = new Registers(mcu, name, hooks);
  mcu.peripherals[BLOCK[name]] = registers;
  return registers;
}
