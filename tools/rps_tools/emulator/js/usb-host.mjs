// This module emulates the computer at the other end of the USB cable: enumeration, the CDC console
// and mass storage.
//
// Each exchange is a generator. It yields a number to sleep for that many nanoseconds, or nothing
// to wait until the device does something.

const PACKET_BYTES = 64;
const PACKET_NANOS = 60e3;
const FRAME_NANOS = 1e6;
const POLL_NANOS = 2e6;
const RESET_RECOVERY_NANOS = 50e6;
const ADDRESS_TIMEOUT_NANOS = 300e6;

const CONTROL = 0;
const TO_DEVICE = 0x00;
const TO_HOST = 0x80;
const TO_CLASS_INTERFACE = 0x21;
const SET_ADDRESS = 5;
const GET_DESCRIPTOR = 6;
const SET_CONFIGURATION = 9;
const SET_CONTROL_LINES = 0x22;
const DTR_AND_RTS = 3;

const CONFIGURATION_DESCRIPTOR = 0x200;
const CONFIGURATION_HEADER_BYTES = 9;
const INTERFACE_DESCRIPTOR = 4;
const ENDPOINT_DESCRIPTOR = 5;
const INTERFACE_CLASSES = { 8: 'drive', 10: 'console' };

const COMMAND_BLOCK_BYTES = 31;
const STATUS_OFFSET = 12;
const MODE_SENSE_BYTES = 4;
const MODE_SENSE = [0x1a, 0, 0x3f, 0, MODE_SENSE_BYTES, 0];

function setupPacket(type, request, value, length) {
  return Uint8Array.of(type, request, value & 0xff, value >> 8, 0, 0, length & 0xff, length >> 8);
}

export class UsbHost {
  started = false;
  configured = false;
  /** Console input that the device has not taken yet. */
  typed = [];
  /** Exchanges, of which the first is under way. */
  jobs = [];
  /** consoleIn, consoleOut, driveIn and driveOut, by number. */
  endpoints = {};
  /** For each endpoint: how many packets the device is ready for, and those that it has sent. */
  armed = {};
  received = {};

  constructor(mcu, mount, onConsole) {
    this.mount = mount;
    this.clock = mcu.clock;
    this.alarm = mcu.clock.createAlarm(() => this.step());
    this.device = mcu.usbCtrl;
    this.device.onUSBEnabled = () => this.device.resetDevice();
    this.device.onResetReceived = () => {
      if (this.started) return;
      this.started = true;
      this.jobs.unshift(this.enumerate());
      this.wake(FRAME_NANOS);
    };
    this.device.onEndpointWrite = (endpoint, packet) => {
      if (endpoint === this.endpoints.consoleIn) {
        onConsole(packet);
        return;
      }
      (this.received[endpoint] ??= []).push(packet);
      this.wake();
    };
    this.device.onEndpointRead = (endpoint) => {
      this.armed[endpoint] = (this.armed[endpoint] ?? 0) + 1;
      this.wake();
    };
  }

  type(bytes) {
    for (const byte of bytes) this.typed.push(byte);
    this.wake();
  }

  setDtr(on) {
    this.queue(this.control(TO_CLASS_INTERFACE, SET_CONTROL_LINES, on ? DTR_AND_RTS : 0));
  }

  /** One SCSI command, with the data that goes with it. `onStatus(0)` means success. */
  scsi(command, data, onStatus) {
    this.queue(this.transact(command, data, 0, onStatus));
  }

  queue(job) {
    this.jobs.push(job);
    this.wake();
  }

  wake(nanos = PACKET_NANOS) {
    this.alarm.schedule(nanos);
  }

  step() {
    if (this.jobs.length && this.started) {
      const { done, value: nanos } = this.jobs[0].next();
      if (done) {
        this.jobs.shift();
        this.wake();
      } else if (nanos) {
        this.wake(nanos);
      }
    }
    // Typing waits for a change of DTR to finish, as it would behind a real open().
    const { consoleOut } = this.endpoints;
    if (this.configured && !this.jobs.length && this.armed[consoleOut] && this.typed.length) {
      this.armed[consoleOut]--;
      this.device.endpointReadDone(consoleOut, Uint8Array.from(this.typed.splice(0, PACKET_BYTES)));
    }
  }

  *receive(endpoint) {
    while (!this.received[endpoint]?.length) yield;
    return this.received[endpoint].shift();
  }

  *send(endpoint, packet) {
    while (!this.armed[endpoint]) yield;
    this.armed[endpoint]--;
    this.device.endpointReadDone(endpoint, packet);
    yield PACKET_NANOS;
  }

  *control(type, request, value, length = 0) {
    this.received[CONTROL] = [];
    this.armed[CONTROL] = 0;
    this.device.sendSetupPacket(setupPacket(type, request, value, length));
    const reply = [];
    let packet;
    do {
      packet = yield* this.receive(CONTROL);
      reply.push(...packet);
    } while (packet.length >= PACKET_BYTES && reply.length < length);
    if (length) yield* this.send(CONTROL, new Uint8Array(0));
    yield FRAME_NANOS;
    return reply;
  }

  *enumerate() {
    yield* this.assignAddress();
    const request = [TO_HOST, GET_DESCRIPTOR, CONFIGURATION_DESCRIPTOR];
    const header = yield* this.control(...request, CONFIGURATION_HEADER_BYTES);
    this.findEndpoints(yield* this.control(...request, header[2] | (header[3] << 8)));
    yield* this.control(TO_DEVICE, SET_CONFIGURATION, 1);
    this.configured = true;
    // A computer that mounts the drive asks whether it is writable. That question is what makes
    // CircuitPython lock the drive against Python.
    if (this.mount && this.endpoints.driveOut) {
      this.queue(this.transact(MODE_SENSE, Buffer.alloc(0), MODE_SENSE_BYTES, () => {}));
    }
  }

  /** A busy device drops a request that overtakes the bus reset, so try again as real hosts do. */
  *assignAddress() {
    this.received[CONTROL] = [];
    const answered = () => this.received[CONTROL].length > 0;
    for (let tries = 0; !answered(); tries++) {
      if (tries) this.device.resetDevice();
      const recovered = this.clock.nanos + RESET_RECOVERY_NANOS;
      while (this.clock.nanos < recovered) yield POLL_NANOS;
      this.device.sendSetupPacket(setupPacket(TO_DEVICE, SET_ADDRESS, 1, 0));
      const deadline = this.clock.nanos + ADDRESS_TIMEOUT_NANOS;
      while (!answered() && this.clock.nanos < deadline) yield POLL_NANOS;
    }
    yield POLL_NANOS;
  }

  findEndpoints(descriptors) {
    let role;
    for (let start = 0; start < descriptors.length; start += descriptors[start]) {
      const [, kind, address, , , interfaceClass] = descriptors.slice(start);
      if (kind === INTERFACE_DESCRIPTOR) role = INTERFACE_CLASSES[interfaceClass];
      if (kind === ENDPOINT_DESCRIPTOR && role) {
        this.endpoints[role + (address & TO_HOST ? 'In' : 'Out')] ??= address & 0x0f;
      }
    }
  }

  /** Bulk-only transport: a command block, data one way or the other, and a status block. */
  *transact(command, data, replyBytes, onStatus) {
    const { driveIn, driveOut } = this.endpoints;
    const block = Buffer.alloc(COMMAND_BLOCK_BYTES);
    block.write('USBC');
    block.writeUInt32LE(data.length || replyBytes, 8);
    block.set([replyBytes ? TO_HOST : TO_DEVICE, 0, command.length, ...command], 12);
    yield* this.send(driveOut, block);
    for (let start = 0; start < data.length; start += PACKET_BYTES) {
      yield* this.send(driveOut, data.subarray(start, start + PACKET_BYTES));
    }
    if (replyBytes) yield* this.receive(driveIn);
    const status = yield* this.receive(driveIn);
    onStatus(status[STATUS_OFFSET]);
  }
}
