// This module holds what the monochrome OLED controllers share: I2C framing, paged memory and the
// common commands.

const CONTROL_ONE_BYTE = 0x80;
const CONTROL_DATA = 0x40;
const STATUS_OFF = 0x40;

const COLUMN_HIGH = 0x10;
const LAST_COLUMN_HIGH = 0x1f;
const CONTRAST = 0x81;
const SEGMENTS_NORMAL = 0xa0;
const SEGMENTS_REMAPPED = 0xa1;
const NOT_INVERTED = 0xa6;
const INVERTED = 0xa7;
const DISPLAY_OFF = 0xae;
const DISPLAY_ON = 0xaf;
const PAGE = 0xb0;
const SCAN_NORMAL = 0xc0;
const SCAN_REVERSED = 0xc8;

/** Commands that take one argument on every controller: contrast, and electrical set-up. */
export const COMMON_ARGUMENTS = {
  0x81: 1, 0xa8: 1, 0xad: 1, 0xd3: 1, 0xd5: 1, 0xd9: 1, 0xda: 1, 0xdb: 1,
};

export class Oled {
  bus = 'i2c';
  mode = 'L';
  plugged = true;
  onChange = () => {};

  /** The glass is `width` by `height`; the memory is `columns` by `pages` of 8 rows. */
  constructor({ width, height, columns, pages, argumentCounts }) {
    Object.assign(this, { width, height, columns, pages, argumentCounts });
    this.powerOn();
  }

  powerOn() {
    this.memory = new Uint8Array(this.columns * this.pages);
    this.on = false;
    this.inverted = false;
    this.segmentsRemapped = false;
    this.scanReversed = false;
    this.contrast = 127;
    this.column = 0;
    this.page = 0;
    this.pending = [];
    this.startTransfer();
  }

  startTransfer() {
    this.expectControl = true;
  }

  write(byte) {
    if (this.expectControl) {
      this.control = byte;
      this.expectControl = false;
      return;
    }
    if (this.control & CONTROL_DATA) this.writeData(byte);
    else this.writeCommand(byte);
    this.expectControl = Boolean(this.control & CONTROL_ONE_BYTE);
  }

  /** The status byte. Its low bits differ between chips, and the data sheets call them reserved. */
  read() {
    return (this.on ? 0 : STATUS_OFF) | 0x06;
  }

  writeData(byte) {
    if (this.column >= this.columns) return;
    const index = this.page * this.columns + this.column;
    if (this.memory[index] !== byte) this.onChange();
    this.memory[index] = byte;
    this.advance();
  }

  advance() {
    this.column++;
  }

  writeCommand(byte) {
    this.pending.push(byte);
    const [command, ...values] = this.pending;
    if (values.length < (this.argumentCounts[command] ?? 0)) return;
    this.pending = [];
    this.execute(command, values);
  }

  execute(command, values) {
    if (command < COLUMN_HIGH) {
      this.column = (this.column & 0xf0) | command;
    } else if (command <= LAST_COLUMN_HIGH) {
      this.column = (this.column & 0x0f) | ((command & 0x0f) << 4);
    } else if (command === CONTRAST) {
      [this.contrast] = values;
    } else if (command === SEGMENTS_NORMAL || command === SEGMENTS_REMAPPED) {
      this.segmentsRemapped = command === SEGMENTS_REMAPPED;
    } else if (command === NOT_INVERTED || command === INVERTED) {
      this.inverted = command === INVERTED;
    } else if (command === DISPLAY_OFF || command === DISPLAY_ON) {
      this.on = command === DISPLAY_ON;
    } else if (command >= PAGE && command < PAGE + this.pages) {
      this.page = command - PAGE;
    } else if (command === SCAN_NORMAL || command === SCAN_REVERSED) {
      this.scanReversed = command === SCAN_REVERSED;
    }
  }

  get lit() {
    return this.on;
  }

  /** Where a point of the glass is in memory. Common modules are upright with both axes flipped. */
  locate(x, y) {
    const margin = (this.columns - this.width) / 2;
    return {
      column: margin + (this.segmentsRemapped ? x : this.width - 1 - x),
      row: this.scanReversed ? y : this.height - 1 - y,
    };
  }

  /** One byte for each pixel. */
  pixels() {
    const picture = Buffer.alloc(this.width * this.height);
    if (!this.lit) return picture;
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        const { column, row } = this.locate(x, y);
        const set = Boolean((this.memory[(row >> 3) * this.columns + column] >> (row & 7)) & 1);
        picture[y * this.width + x] = set === this.inverted ? 0 : 255;
      }
    }
    return picture;
  }
}
