// This module emulates the ST7789 display controller with 16-bit colour, behind the 240x135 glass
// of a Pimoroni Pico Display.

const SOFTWARE_RESET = 0x01;
const SLEEP_IN = 0x10;
const SLEEP_OUT = 0x11;
const INVERSION_OFF = 0x20;
const INVERSION_ON = 0x21;
const DISPLAY_OFF = 0x28;
const DISPLAY_ON = 0x29;
const COLUMN_RANGE = 0x2a;
const ROW_RANGE = 0x2b;
const MEMORY_WRITE = 0x2c;
const MEMORY_ACCESS = 0x36;

const MIRROR_ROWS = 0x80;
const MIRROR_COLUMNS = 0x40;
const EXCHANGE_AXES = 0x20;

const COLUMNS = 240;
const ROWS = 320;
// The glass lies on its side, over the middle of the memory.
const TOP_COLUMN = 186;
const LEFT_ROW = 40;

const word = (bytes, index) => (bytes[index] << 8) | bytes[index + 1];
const widen = (value, bits) => Math.round((value * 255) / ((1 << bits) - 1));

export class St7789 {
  bus = 'spi';
  mode = 'RGB';
  width = 240;
  height = 135;
  plugged = true;
  onChange = () => {};
  /** From 0 to 1. The wiring replaces this. */
  backlight = () => 0;

  constructor() {
    this.powerOn();
  }

  powerOn() {
    this.memory = new Uint16Array(COLUMNS * ROWS);
    this.reset();
  }

  reset() {
    this.awake = false;
    this.on = false;
    this.inverted = false;
    this.access = 0;
    [this.firstColumn, this.lastColumn] = [0, COLUMNS - 1];
    [this.firstRow, this.lastRow] = [0, ROWS - 1];
    this.command = null;
    this.pending = [];
  }

  get contrast() {
    return Math.round(255 * this.backlight());
  }

  writeCommand(command) {
    this.command = command;
    this.pending = [];
    if (command === SOFTWARE_RESET) {
      this.reset();
    } else if (command === SLEEP_IN || command === SLEEP_OUT) {
      this.awake = command === SLEEP_OUT;
    } else if (command === INVERSION_OFF || command === INVERSION_ON) {
      this.inverted = command === INVERSION_ON;
    } else if (command === DISPLAY_OFF || command === DISPLAY_ON) {
      this.on = command === DISPLAY_ON;
    } else if (command === MEMORY_WRITE) {
      [this.column, this.row] = [this.firstColumn, this.firstRow];
    }
  }

  writeData(byte) {
    const { command, pending } = this;
    pending.push(byte);
    if (command === MEMORY_WRITE && pending.length === 2) {
      this.writePixel(word(pending, 0));
      pending.length = 0;
    } else if (command === COLUMN_RANGE && pending.length === 4) {
      [this.firstColumn, this.lastColumn] = [word(pending, 0), word(pending, 2)];
    } else if (command === ROW_RANGE && pending.length === 4) {
      [this.firstRow, this.lastRow] = [word(pending, 0), word(pending, 2)];
    } else if (command === MEMORY_ACCESS) {
      this.access = byte;
    }
  }

  writePixel(colour) {
    const exchanged = this.access & EXCHANGE_AXES;
    let column = exchanged ? this.row : this.column;
    let row = exchanged ? this.column : this.row;
    if (this.access & MIRROR_COLUMNS) column = COLUMNS - 1 - column;
    if (this.access & MIRROR_ROWS) row = ROWS - 1 - row;
    const index = row * COLUMNS + column;
    if (this.memory[index] !== colour) this.onChange();
    this.memory[index] = colour;
    if (this.column++ < this.lastColumn) return;
    this.column = this.firstColumn;
    this.row = this.row >= this.lastRow ? this.firstRow : this.row + 1;
  }

  /** Red, green and blue bytes for each pixel. */
  pixels() {
    const picture = Buffer.alloc(3 * this.width * this.height);
    if (!this.awake || !this.on || !this.backlight()) return picture;
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        const stored = this.memory[(LEFT_ROW + x) * COLUMNS + TOP_COLUMN - y];
        // This glass shows true colours only with inversion on.
        const colour = this.inverted ? stored : stored ^ 0xffff;
        const rgb = [widen(colour >> 11, 5), widen((colour >> 5) & 63, 6), widen(colour & 31, 5)];
        picture.set(rgb, 3 * (y * this.width + x));
      }
    }
    return picture;
  }
}
