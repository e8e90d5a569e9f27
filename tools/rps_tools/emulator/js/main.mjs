// This program drives a Board by one JSON request a line on stdin, with one reply a line on stdout.
// It opens no socket. pico.py is its only client.
import fs from 'node:fs';
import readline from 'node:readline';
import { Board } from './board.mjs';

const SCSI_TIMEOUT_MS = 5000;

/** A button that is held down stays down through a power cycle. */
const forced = new Map();
let board;

function usbHost() {
  if (!board.host) throw new Error('this Pico has no USB cable');
  return board.host;
}

function takeOutput() {
  const { output, stop } = board;
  board.output = '';
  return { output, stop };
}

const requests = {
  powerOn(config) {
    board = new Board(config, fs.readFileSync(config.flash), forced);
  },

  run({ ms, until }) {
    const pattern = until && new RegExp(until);
    const matches = () => Boolean(pattern) && pattern.test(board.output.replaceAll('\r', ''));
    board.run(ms, matches);
    return { matched: matches(), ...takeOutput() };
  },

  /** Run until the device has taken all that was typed. */
  drain({ ms }) {
    board.run(ms, () => !usbHost().typed.length);
    return takeOutput();
  },

  type({ text }) {
    usbHost().type(Buffer.from(text, 'latin1'));
  },

  dtr({ on }) {
    board.dtr = on;
    usbHost().setDtr(on);
  },

  scsi({ command, data }) {
    let status = null;
    usbHost().scsi(command, Buffer.from(data, 'base64'), (value) => {
      status = value;
    });
    board.run(SCSI_TIMEOUT_MS, () => status !== null);
    return { status };
  },

  force({ gpio, level }) {
    if (level === null) forced.delete(gpio);
    else forced.set(gpio, Boolean(level));
    board.settlePin(gpio);
  },

  level({ gpio }) {
    const pin = board.mcu.gpio[gpio];
    return { high: pin.outputEnable && pin.outputValue };
  },

  plugDisplay({ plugged }) {
    board.plugDisplay(plugged);
  },

  screen() {
    const { mode, width, height, contrast } = board.panel;
    return { mode, width, height, contrast, pixels: board.panel.pixels().toString('base64') };
  },

  history() {
    const { flashOperations, pixelBursts } = board;
    return { flashOperations, pixelBursts };
  },

  flashResults() {
    return { results: board.flashResults };
  },

  probe({ gpio }) {
    const { tones, pixelWrites } = board.probes[gpio];
    return { tones, pixelWrites };
  },

  save({ path }) {
    fs.writeFileSync(path, board.flash);
  },

  cutPower({ operations }) {
    board.operationsUntilCut = operations;
  },
};

for await (const line of readline.createInterface({ input: process.stdin })) {
  let reply;
  try {
    const { request, ...values } = JSON.parse(line);
    reply = { ...requests[request](values), ms: board.ms };
  } catch (error) {
    reply = { error: error.stack };
  }
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}
