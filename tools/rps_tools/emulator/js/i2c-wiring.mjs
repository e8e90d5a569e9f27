// This module connects a display to an I2C block, with the time that each bit takes on the wire. It
// also acknowledges its address on the bare pins, because CircuitPython bit-bangs its probe.
import { BLOCK } from './registers.mjs';

const CONDITION_BITS = 1; // A start or a stop.
const BYTE_BITS = 9; // With the acknowledgement.
const EXTRA_CYCLES_PER_BIT = 8;
const RESET_REGISTER = 0;
const RESET_I2C0 = 1 << 3;
const TX_EMPTY = 1 << 4;
const IDLE = -1;

export class I2cWiring {
  // The state of the bare pins.
  data = true;
  clock = true;
  bitsSeen = IDLE;
  byte = 0;
  acknowledging = false;

  constructor(mcu, panel, { sda, scl, address }) {
    Object.assign(this, { mcu, panel, address });
    this.pins = [sda, scl];
    this.sda = mcu.gpio[sda];
    this.scl = mcu.gpio[scl];
    this.serveBlock(mcu.i2c[(sda >> 1) & 1]);
    this.honourBlockResets();
    this.sda.addListener(() => this.updateLines());
    this.scl.addListener(() => this.updateLines());
    this.updateLines();
  }

  serveBlock(bus) {
    const { mcu, panel } = this;
    let complete;
    const alarm = mcu.clock.createAlarm(() => complete());
    const after = (bits, action) => {
      const cycles = bus.sclHighPeriod + bus.sclLowPeriod + bus.spikelen + EXTRA_CYCLES_PER_BIT;
      complete = action;
      alarm.schedule((bits * cycles * 1e9) / mcu.clkSys);
    };
    bus.onStart = () => after(CONDITION_BITS, () => bus.completeStart());
    bus.onConnect = (address) =>
      after(BYTE_BITS, () => {
        panel.startTransfer();
        bus.completeConnect(address === this.address && panel.plugged);
      });
    bus.onWriteByte = (byte) =>
      after(BYTE_BITS, () => {
        if (panel.plugged) panel.write(byte);
        bus.completeWrite(panel.plugged);
      });
    bus.onReadByte = () => after(BYTE_BITS, () => bus.completeRead(panel.read()));
    bus.onStop = () =>
      after(CONDITION_BITS, () => {
        // An unanswered address empties the FIFO. rp2040js does not say so, and the SDK would wait.
        if (bus.txFIFO.empty) bus.setInterrupts(TX_EMPTY);
        bus.completeStop();
      });
  }

  /** rp2040js ignores them, and the bus could then be opened only once. */
  honourBlockResets() {
    const resets = this.mcu.peripherals[BLOCK.RESETS];
    const write = resets.writeUint32.bind(resets);
    resets.writeUint32 = (offset, value) => {
      write(offset, value);
      if (offset !== RESET_REGISTER) return;
      this.mcu.i2c.forEach((bus, index) => {
        if (!(value & (RESET_I2C0 << index))) return;
        bus.enable = 0;
        bus.intRaw = 0;
        bus.abortSource = 0;
        bus.txFIFO.reset();
        bus.rxFIFO.reset();
      });
    };
  }

  updateLines() {
    const data = this.sda.value !== 0;
    const clock = this.scl.value !== 0;
    if (clock && this.clock && data !== this.data) {
      // Data that changes while the clock is high is a start if it falls, and a stop if it rises.
      this.bitsSeen = data ? IDLE : 0;
      this.byte = 0;
      this.acknowledging = false;
    } else if (clock && !this.clock && this.bitsSeen !== IDLE) {
      if (this.bitsSeen++ < 8) this.byte = (this.byte << 1) | data;
    } else if (!clock && this.clock) {
      this.acknowledging = this.bitsSeen === 8 && this.byte >> 1 === this.address;
      if (this.bitsSeen > 8) this.bitsSeen = IDLE;
    }
    this.data = data;
    this.clock = clock;
    // The pull-up resistors are on the display's module.
    this.sda.setInputValue(data && !this.acknowledging && this.panel.plugged);
    this.scl.setInputValue(clock && this.panel.plugged);
  }
}
