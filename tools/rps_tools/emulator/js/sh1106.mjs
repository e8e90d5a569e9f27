// This module emulates the SH1106 display controller, which has 132 columns, of which the glass
// shows the middle 128, and page addressing only. It takes the arguments of an SSD1306's window
// commands for commands, which is why it shows garbage under that driver.
import { COMMON_ARGUMENTS, Oled } from './oled.mjs';

export class Sh1106 extends Oled {
  constructor() {
    super({ width: 128, height: 64, columns: 132, pages: 8, argumentCounts: COMMON_ARGUMENTS });
  }
}
