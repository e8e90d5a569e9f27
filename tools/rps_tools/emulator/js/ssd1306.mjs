// This module emulates the SSD1306 display controller, which has 128 columns, with a window that
// the write position wraps round in.
import { COMMON_ARGUMENTS, Oled } from './oled.mjs';

const ADDRESSING = 0x20;
const COLUMN_RANGE = 0x21;
const PAGE_RANGE = 0x22;
const CHARGE_PUMP = 0x8d;
const CHARGE_PUMP_ON = 0x04;
const SCROLL_ARGUMENTS = { 0x26: 6, 0x27: 6, 0x29: 5, 0x2a: 5, 0xa3: 2 };

const HORIZONTAL = 0;
const VERTICAL = 1;
const PAGED = 2;

const COLUMNS = 128;
const PAGES = 8;

export class Ssd1306 extends Oled {
  constructor(height) {
    const argumentCounts = {
      ...COMMON_ARGUMENTS,
      ...SCROLL_ARGUMENTS,
      [ADDRESSING]: 1,
      [COLUMN_RANGE]: 2,
      [PAGE_RANGE]: 2,
      [CHARGE_PUMP]: 1,
    };
    super({ width: COLUMNS, height, columns: COLUMNS, pages: PAGES, argumentCounts });
  }

  powerOn() {
    super.powerOn();
    this.pumping = false;
    this.addressing = PAGED;
    [this.firstColumn, this.lastColumn] = [0, COLUMNS - 1];
    [this.firstPage, this.lastPage] = [0, PAGES - 1];
  }

  /** "Display on" alone does not light a panel that was never set up. */
  get lit() {
    return this.on && this.pumping;
  }

  execute(command, values) {
    if (command === ADDRESSING) {
      this.addressing = values[0] & 3;
    } else if (command === COLUMN_RANGE) {
      [this.firstColumn, this.lastColumn] = values.map((value) => value % COLUMNS);
      this.column = this.firstColumn;
    } else if (command === PAGE_RANGE) {
      [this.firstPage, this.lastPage] = values.map((value) => value % PAGES);
      this.page = this.firstPage;
    } else if (command === CHARGE_PUMP) {
      this.pumping = Boolean(values[0] & CHARGE_PUMP_ON);
    } else {
      super.execute(command, values);
    }
  }

  advance() {
    if (this.addressing === VERTICAL) {
      if (this.nextPageWraps()) this.nextColumnWraps();
    } else if (this.nextColumnWraps() && this.addressing === HORIZONTAL) {
      this.nextPageWraps();
    }
  }

  nextColumnWraps() {
    const wraps = this.column >= this.lastColumn;
    this.column = wraps ? this.firstColumn : this.column + 1;
    return wraps;
  }

  nextPageWraps() {
    const wraps = this.page >= this.lastPage;
    this.page = wraps ? this.firstPage : this.page + 1;
    return wraps;
  }
}
